package io.sluice.json;

import static io.sluice.json.Words.HIGH_BITS;
import static io.sluice.json.Words.ONES;

/**
 * Finds the end of a value whose text can stay as it is, eight bytes at a time. Anything else,
 * right or wrong, is left to the parser. {@link Tape#PADDING} bytes must follow the limit.
 */
final class PlainValues {
  private static final long TRUE = 0x65757274L;
  private static final long FALSE = 0x65736c6166L;
  private static final long NULL = 0x6c6c756eL;

  private PlainValues() {}

  /** The first quote, backslash or control character; if there is none, the limit or more. */
  static int textEnd(byte[] bytes, int start, int limit) {
    int at = start;
    for (; at < limit; at += Long.BYTES) {
      long word = Words.at(bytes, at);
      // With one bit flipped, a quote comes right after the control characters.
      long flags = Words.findBelow(word ^ (ONES * ('"' ^ ' ')), ' ' + 1) | Words.find(word, '\\');
      if (flags != 0) {
        return at + Words.first(flags);
      }
    }
    return at;
  }

  /**
   * For text that starts with a boolean, a null, or a number's digits and goes on: its node's
   * header above the position of its end. Otherwise -1. The caller must check what follows.
   */
  static long bare(byte[] bytes, int start, int limit) {
    int header;
    int end;
    if (bytes[start] > '9') {
      long word = Words.at(bytes, start);
      boolean isFalse = (word & 0xFF_FFFF_FFFFL) == FALSE;
      if (!isFalse && (int) word != TRUE && (int) word != NULL) {
        return -1;
      }
      header = isFalse ? Kind.FALSE : (int) word == TRUE ? Kind.TRUE : Kind.NULL;
      end = start + (isFalse ? "false".length() : "true".length());
    } else {
      int first = bytes[start] == '-' ? start + 1 : start;
      int point = digitsEnd(bytes, first, limit);
      if (point == first || point >= limit || (bytes[first] == '0' && point > first + 1)) {
        return -1;
      }
      end = bytes[point] == '.' ? digitsEnd(bytes, point + 1, limit) : point;
      if (end == point + 1) {
        return -1;
      }
      header = Tape.numberHeader(end == point, false, end - start);
    }
    return end < limit ? (long) header << Integer.SIZE | end : -1;
  }

  /** The first byte that is no digit; if there is none, the limit or more. */
  private static int digitsEnd(byte[] bytes, int start, int limit) {
    int at = start;
    for (; at < limit; at += Long.BYTES) {
      long word = Words.at(bytes, at) ^ (ONES * '0');
      long others = ((word + ONES * (0x80 - 10)) | word) & HIGH_BITS;
      if (others != 0) {
        return at + Words.first(others);
      }
    }
    return at;
  }
}
