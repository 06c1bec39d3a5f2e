package io.sluice.lake;

import io.sluice.events.Span;
import java.util.List;

/** One pipeline's view of the lake's ledger. */
public final class Ledger {
  Ledger() {}

  public List<Span> positions() {
    throw new UnsupportedOperationException();
  }

  public boolean commit(Delivery delivery) {
    throw new UnsupportedOperationException();
  }
}
