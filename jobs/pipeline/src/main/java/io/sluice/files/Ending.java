package io.sluice.files;

/** What a span stops at, which decides how reading may go on from there. Ledgers hold the names. */
enum Ending {
  /** The end of a record. */
  CLOSED,
  /** The end of an element, within a JSON file's top-level array. */
  IN_ARRAY,
  /** The end of a record that had no line end. Anything but a line end after it changes it. */
  OPEN,
  /** The middle of a record that was given up on. Anything after it changes it. */
  CUT;

  /**
   * Whether the last loaded record is still the same one.
   *
   * @param last the span's last byte
   * @param next the byte that follows it now, or -1
   */
  boolean allows(int last, int next) {
    return switch (this) {
      case CLOSED, IN_ARRAY -> true;
      case OPEN -> next < 0 || next == '\n' || next == '\r' || last == '\r';
      case CUT -> next < 0;
    };
  }
}
