package io.sluice.parquet;

import static io.sluice.parquet.Plain.INTS;

import java.util.Arrays;

/**
 * Parquet's hybrid of run lengths and bit packing, for a whole page's levels or ids at once. Each
 * method writes at a position and returns the position after what it wrote.
 */
final class Hybrid {
  /** Values are packed in groups of this many, and their array has room to fill the last one. */
  static final int GROUP = 8;

  /** As many as a header of one byte can count. */
  private static final int MAX_GROUPS = 63;

  private Hybrid() {}

  /** The bits that values up to {@code max} take. */
  static int width(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  /** No fewer than the bytes that {@link #write} needs. */
  static int maxLength(int count, int width) {
    return (count / GROUP + 2) * (width + 10);
  }

  static int write(int[] values, int count, int width, byte[] out, int start) {
    Arrays.fill(values, count, count + GROUP, 0);
    int shortestRun = Math.max(GROUP, 32 / width);
    int at = start;
    int i = 0;
    while (i < count) {
      int from = i;
      if (startsRun(values, i, count, shortestRun)) {
        do {
          i++;
        } while (i < count && values[i] == values[from]);
        at = writeRun(values[from], i - from, width, out, at);
      } else {
        do {
          i += GROUP;
        } while (i < count
            && i - from < MAX_GROUPS * GROUP
            && !startsRun(values, i, count, shortestRun));
        at = writePacked(values, from, i, width, out, at);
      }
    }
    return at;
  }

  static int writeRun(int value, int count, int width, byte[] out, int start) {
    int at = start;
    int header = count << 1;
    for (; (header & ~0x7F) != 0; header >>>= 7) {
      out[at++] = (byte) (header | 0x80);
    }
    out[at++] = (byte) header;
    INTS.set(out, at, value);
    return at + (width + 7) / 8;
  }

  private static boolean startsRun(int[] values, int from, int count, int length) {
    if (from + length > count) {
      return false;
    }
    int differences = 0;
    for (int i = 1; i < GROUP; i++) {
      differences |= values[from] ^ values[from + i];
    }
    return differences == 0
        && Arrays.equals(values, from + 1, from + length, values, from, from + length - 1);
  }

  private static int writePacked(int[] values, int from, int to, int width, byte[] out, int start) {
    out[start] = (byte) (((to - from) / GROUP) << 1 | 1);
    int at = start + 1;
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        INTS.set(out, at, (int) pending);
        at += Integer.BYTES;
        pending >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    INTS.set(out, at, (int) pending);
    return at + bits / 8;
  }
}
