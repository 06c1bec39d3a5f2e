package io.sluice.files;

import java.io.IOException;

/** A file was removed, replaced or shortened after it was listed. The next listing shows which. */
final class FileMoved extends IOException {
  private static final long serialVersionUID = 1L;

  FileMoved() {
    super("it was moved or rewritten while it was being read");
  }
}
