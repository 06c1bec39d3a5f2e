package io.sluice.files;

/**
 * Where a record stops.
 *
 * @param end the position after its last byte
 * @param next the position after its line end, if it has one
 */
record Frame(long end, long next, Kind kind) {

  enum Kind {
    /** It ends as its format says. */
    SOUND,
    /** Its quotes or brackets are wrong, and it ends where the next record seems to start. */
    BROKEN,
    /** The content ends where its line end would be. */
    OPEN,
    /** The content ends within its quotes or brackets. */
    CUT
  }
}
