package io.sluice.lake;

import io.sluice.events.Span;
import io.sluice.events.Tally;
import java.util.List;

/** Closed data files, with the spans that they came from and what became of the events. */
public final class Delivery {
  Delivery() {}

  public static Delivery merge(List<Delivery> deliveries) {
    throw new UnsupportedOperationException();
  }

  public static Delivery fromBytes(byte[] bytes) {
    throw new UnsupportedOperationException();
  }

  public byte[] toBytes() {
    throw new UnsupportedOperationException();
  }

  public boolean isEmpty() {
    throw new UnsupportedOperationException();
  }

  public List<Span> spans() {
    throw new UnsupportedOperationException();
  }

  public Tally tally() {
    throw new UnsupportedOperationException();
  }
}
