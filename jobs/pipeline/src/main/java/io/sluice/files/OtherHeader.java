package io.sluice.files;

import java.io.IOException;

/** A second header within a CSV, under which the first would put values in the wrong columns. */
final class OtherHeader extends IOException {
  private static final long serialVersionUID = 1L;

  OtherHeader(long offset, long line) {
    super(
        (line > 0 ? "line " + line : "the line at byte " + offset)
            + " is a header with other columns, or in another order. Move it and its rows to a file"
            + " of their own; if it is data, set header_line on the source");
  }
}
