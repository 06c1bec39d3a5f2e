package io.sluice.judge;

import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.settings.Limits;

/**
 * Bounds what a row takes beyond its event's own text. A short element can stand for a thousand
 * null columns, and a long key is repeated in the path of each change below it.
 */
final class RowSize {
  /** An entry of {@code _changes}, {@code _nulls} or {@code _violations}, less its path. */
  private static final int NOTE_BYTES = 48;

  private final long limit;
  private long bytes;

  RowSize(Limits limits) {
    limit = 2L * limits.eventBytesOrDefault();
  }

  long bytes() {
    return bytes;
  }

  void restart(long known) {
    bytes = known;
  }

  /** A row, an element or a map's value: two levels for each of its leaves, and a number. */
  void addValue(Slot slot) {
    add(2L * (slot.place.endLeaf() - slot.leaf) + Long.BYTES);
  }

  void addNote(int pathLength) {
    add((long) NOTE_BYTES + pathLength);
  }

  private void add(long more) {
    bytes += more;
    if (bytes > limit) {
      throw new Rejection(
          Reason.OVER_LIMIT,
          "the row's elements and changes would take more than "
              + limit
              + " bytes (twice limits.event_size)");
    }
  }
}
