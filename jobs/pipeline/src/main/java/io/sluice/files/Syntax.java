package io.sluice.files;

import io.sluice.events.Event;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of one format, and makes events of them. It is shown a record's bytes in pieces
 * of any size, and decides the same however they are cut. In every method {@code base} is the
 * position of the array's first byte.
 */
interface Syntax {

  /** Passes what stands between records, and gives the index of the next record, or {@code to}. */
  default int passSeparators(byte[] bytes, int from, int to, long base) {
    return from;
  }

  void begin(long position);

  /** Looks at the record's next bytes; null if it goes on after them. */
  @Nullable Frame scan(byte[] bytes, int from, int to, long base);

  /** Ends the record, as the content has no more bytes. */
  Frame finish(long position);

  /** Says that the record can no longer end before the last byte that was scanned. */
  default void forgoRewind() {}

  /** Whether a record that the content ends with can be taken as all there, without waiting. */
  boolean isWhole(byte[] bytes, int start, int length);

  /** The record as an event, or null if it is to be skipped. */
  @Nullable Event event(byte[] bytes, int start, int length, long offset, long line, Frame frame)
      throws OtherHeader;

  /** Whether a top-level JSON array is open. */
  default boolean inArray() {
    return false;
  }

  /** How far into its line a position between records is, if that matters to the next one. */
  default int column(long position) {
    return 0;
  }

  /** What an oversized record may be, other than one large event; empty or a sentence's end. */
  default String oversizeHint() {
    return "";
  }
}
