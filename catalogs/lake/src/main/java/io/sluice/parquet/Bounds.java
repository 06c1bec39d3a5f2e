package io.sluice.parquet;

import static io.sluice.parquet.Plain.INTS;
import static io.sluice.parquet.Plain.LONGS;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;

import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Types;

/** The least and the greatest of a page's values, as Parquet's statistics hold them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Bounds(byte[] min, byte[] max) {
  /** Longer values give way to shorter ones that still bound them. */
  static final int MAX_BYTES = 512;

  private static final BinaryTruncator TEXT =
      BinaryTruncator.getTruncator(
          Types.optional(BINARY).as(LogicalTypeAnnotation.stringType()).named("text"));
  private static final BinaryTruncator BYTES =
      BinaryTruncator.getTruncator(Types.optional(BINARY).named("bytes"));

  /** Of the values in the first {@code length} bytes: at least one, with slack after them. */
  static Bounds of(Plain plain, byte[] values, int length) {
    return switch (plain) {
      case BOOLEAN -> ofBooleans(values, length);
      case INT -> ofInts(values, length);
      case LONG -> ofWords(values, length, 0);
      case DOUBLE -> ofWords(values, length, Long.MAX_VALUE);
      case DECIMAL -> ofDecimals(values, length);
      case TEXT -> ofBytes(values, length, TEXT);
      case BYTES -> ofBytes(values, length, BYTES);
    };
  }

  /** For text or bytes: the bounds of both. */
  Bounds spanning(Bounds other) {
    return new Bounds(
        Arrays.compareUnsigned(min, other.min) <= 0 ? min : other.min,
        Arrays.compareUnsigned(max, other.max) >= 0 ? max : other.max);
  }

  private static Bounds ofBooleans(byte[] values, int length) {
    return Plain.repeats(values, length, 1)
        ? new Bounds(new byte[] {values[0]}, new byte[] {values[0]})
        : new Bounds(new byte[] {0}, new byte[] {1});
  }

  private static Bounds ofInts(byte[] values, int length) {
    int min = Integer.MAX_VALUE;
    int max = Integer.MIN_VALUE;
    for (int at = 0; at < length; at += Integer.BYTES) {
      int value = (int) INTS.get(values, at);
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new Bounds(BytesUtils.intToBytes(min), BytesUtils.intToBytes(max));
  }

  /** A double's bits sort as a long once all but the sign of each negative one are flipped. */
  private static Bounds ofWords(byte[] values, int length, long flipIfNegative) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int at = 0; at < length; at += Long.BYTES) {
      long value = flip((long) LONGS.get(values, at), flipIfNegative);
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new Bounds(
        BytesUtils.longToBytes(flip(min, flipIfNegative)),
        BytesUtils.longToBytes(flip(max, flipIfNegative)));
  }

  private static long flip(long word, long ifNegative) {
    return word ^ ((word >> 63) & ifNegative);
  }

  private static Bounds ofDecimals(byte[] values, int length) {
    int width = Plain.DECIMAL.width;
    int min = 0;
    int max = 0;
    for (int at = width; at < length; at += width) {
      if (compareDecimals(values, at, min) < 0) {
        min = at;
      } else if (compareDecimals(values, at, max) > 0) {
        max = at;
      }
    }
    return new Bounds(
        Arrays.copyOfRange(values, min, min + width), Arrays.copyOfRange(values, max, max + width));
  }

  private static int compareDecimals(byte[] values, int a, int b) {
    int high = Long.compare(word(values, a), word(values, b));
    return high != 0
        ? high
        : Long.compareUnsigned(word(values, a + Long.BYTES), word(values, b + Long.BYTES));
  }

  private static Bounds ofBytes(byte[] values, int length, BinaryTruncator truncator) {
    int min = 0;
    int max = 0;
    long minPrefix = prefix(values, 0);
    long maxPrefix = minPrefix;
    for (int at = end(values, 0); at < length; at = end(values, at)) {
      long prefix = prefix(values, at);
      if (prefix < minPrefix || (prefix == minPrefix && compareBytes(values, at, min) < 0)) {
        min = at;
        minPrefix = prefix;
      } else if (prefix > maxPrefix || (prefix == maxPrefix && compareBytes(values, at, max) > 0)) {
        max = at;
        maxPrefix = prefix;
      }
    }
    return new Bounds(
        truncator.truncateMin(binary(values, min), MAX_BYTES).getBytes(),
        truncator.truncateMax(binary(values, max), MAX_BYTES).getBytes());
  }

  /** A value's first eight bytes, padded with zeros, as a signed long that sorts as they do. */
  private static long prefix(byte[] values, int at) {
    int size = (int) INTS.get(values, at);
    long word = word(values, at + Integer.BYTES);
    return (size >= Long.BYTES ? word : word & ~(-1L >>> (8 * size))) ^ Long.MIN_VALUE;
  }

  private static int compareBytes(byte[] values, int a, int b) {
    return Arrays.compareUnsigned(
        values, a + Integer.BYTES, end(values, a), values, b + Integer.BYTES, end(values, b));
  }

  private static Binary binary(byte[] values, int at) {
    return Binary.fromConstantByteArray(
        Arrays.copyOfRange(values, at + Integer.BYTES, end(values, at)));
  }

  private static int end(byte[] values, int at) {
    return at + Integer.BYTES + (int) INTS.get(values, at);
  }

  private static long word(byte[] values, int at) {
    return Long.reverseBytes((long) LONGS.get(values, at));
  }
}
