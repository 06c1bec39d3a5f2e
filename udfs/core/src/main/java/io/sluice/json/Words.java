package io.sluice.json;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at text eight bytes at a time. The first byte of a word is its lowest. */
public final class Words {
  /** Times a byte, it gives a word full of that byte. */
  public static final long ONES = 0x0101010101010101L;

  public static final long HIGH_BITS = ONES << 7;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** Flags, by its high bit, the first byte that is this ASCII character. Later flags may lie. */
  public static long find(long word, char wanted) {
    return findBelow(word ^ (ONES * wanted), 1);
  }

  /** Like {@link #find}, for the first byte that is less than an ASCII character. */
  public static long findBelow(long word, int bound) {
    return (word - ONES * bound) & ~word & HIGH_BITS;
  }

  /** Flags every byte of an ASCII word that lies between two characters, or is one of them. */
  public static long between(long word, char low, char high) {
    return (word + ONES * (0x80 - low)) & ~(word + ONES * (0x7F - high)) & HIGH_BITS;
  }

  /** The place in its word of the first flagged byte. */
  public static int first(long flags) {
    return Long.numberOfTrailingZeros(flags) >>> 3;
  }

  public static boolean isUtf8(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end - 3 * Long.BYTES
        && ((at(bytes, at) | at(bytes, at + 8) | at(bytes, at + 16)) & HIGH_BITS) == 0) {
      at += 3 * Long.BYTES;
    }
    return Utf8.isWellFormed(bytes, at, end - at);
  }
}
