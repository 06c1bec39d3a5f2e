package io.sluice.json;

/** Text between values that the parser has read once, kept in a form that is quick to compare. */
class Snippet {
  private static final long[] NO_WORDS = {};

  final int length;

  // The first and the last word may overlap. Of a shorter text, the mask keeps what belongs to it.
  private final long first;
  private final long last;
  private final int lastAt;
  private final long mask;
  private final long[] middle;

  /** Takes a range that is not empty, and that {@link Tape#PADDING} bytes follow. */
  Snippet(byte[] bytes, int start, int end) {
    length = end - start;
    lastAt = Math.max(0, length - Long.BYTES);
    mask = -1L >>> (Byte.SIZE * (lastAt + Long.BYTES - length));
    first = Words.at(bytes, start);
    last = Words.at(bytes, start + lastAt);
    middle = lastAt > Long.BYTES ? new long[(lastAt - 1) / Long.BYTES] : NO_WORDS;
    for (int i = 0; i < middle.length; i++) {
      middle[i] = Words.at(bytes, start + (i + 1) * Long.BYTES);
    }
  }

  /** Whether this text is at a position, and ends by the limit. */
  final boolean isAt(byte[] bytes, int start, int limit) {
    if (length > limit - start) {
      return false;
    }
    long difference = (Words.at(bytes, start) ^ first) | (Words.at(bytes, start + lastAt) ^ last);
    for (int i = 0; i < middle.length; i++) {
      difference |= Words.at(bytes, start + (i + 1) * Long.BYTES) ^ middle[i];
    }
    return (difference & mask) == 0;
  }
}
