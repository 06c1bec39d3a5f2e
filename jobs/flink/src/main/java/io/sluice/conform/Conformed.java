package io.sluice.conform;

import io.sluice.events.Origin;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.rows.RowBatch;

/** What the Conform operator hands to the sink. No checkpoint parts a span from its rows. */
public sealed interface Conformed {
  /** Rows, which are valid only until the receiver returns. */
  record Rows(RowBatch batch) implements Conformed {}

  /** A span whose rows and sidelined events have all been handed on. */
  record Covered(Origin origin, Span span, Tally tally) implements Conformed {}
}
