package io.sluice.files;

import java.io.IOException;

/** A file was removed, replaced or shortened after it was listed. The next listing shows which. */
final class FileMoved extends IOException {
  private static final long serialVersionUID = 1L;

  /** Whether reading failed in a way that a later try may not, with nothing to tell anyone yet. */
  static boolean isPassing(IOException e, boolean settled) {
    return e instanceof FileMoved
        || Thread.currentThread().isInterrupted()
        || (e instanceof Gunzip.Damaged && !settled);
  }

  FileMoved() {
    super("it was moved or rewritten while it was being read");
  }
}
