package io.sluice.lake;

import io.sluice.events.Origin;
import io.sluice.events.Sidelined;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.rows.RowBatch;

/** Writes rows to the data files of any number of tables. For one thread. */
public final class Writer implements AutoCloseable {
  Writer() {}

  public void write(RowBatch batch) {
    throw new UnsupportedOperationException();
  }

  public void write(Sidelined event) {
    throw new UnsupportedOperationException();
  }

  public void cover(Origin origin, Span span, Tally tally) {
    throw new UnsupportedOperationException();
  }

  public Delivery flush() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
