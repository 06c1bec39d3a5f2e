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
  CUT
}
