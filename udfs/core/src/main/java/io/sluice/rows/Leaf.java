package io.sluice.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The entries of one scalar column: for each a repetition and a definition level, and for those
 * that are present a value.
 *
 * <p>Values lie end to end as in Parquet's plain encoding: longs, timestamps and doubles in 8
 * little-endian bytes, dates in 4, decimals in 16 big-endian bytes, and text or bytes after their
 * length in 4. Only booleans differ, with a byte each. The arrays may be longer than their content.
 */
public final class Leaf {
  public static final int DECIMAL_BYTES = 16;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] EMPTY = {};

  private final Place place;
  private final byte present;
  private byte[] repetitions = EMPTY;
  private byte[] definitions = EMPTY;
  private byte[] values = EMPTY;
  private int entries;
  private int rowsReached;
  private int valueCount;
  private int valueBytes;

  Leaf(Place place) {
    this.place = place;
    this.present = (byte) place.definition();
  }

  public Place place() {
    return place;
  }

  public int entries() {
    return entries;
  }

  public byte[] repetitions() {
    return repetitions;
  }

  public byte[] definitions() {
    return definitions;
  }

  public int valueCount() {
    return valueCount;
  }

  public byte[] values() {
    return values;
  }

  public int valueBytes() {
    return valueBytes;
  }

  /** Adds an entry with no value; the definition level says how much of its path exists. */
  public void addNull(int repetition, int definition) {
    int at = entries++;
    if (at == definitions.length) {
      grow(entries, 0);
    }
    repetitions[at] = (byte) repetition;
    definitions[at] = (byte) definition;
  }

  public void addBoolean(int repetition, boolean value) {
    int at = addValue(repetition, 1);
    values[at] = (byte) (value ? 1 : 0);
  }

  public void addInt(int repetition, int value) {
    int at = addValue(repetition, Integer.BYTES);
    INTS.set(values, at, value);
  }

  /** Adds a long, a timestamp in microseconds, or the bits of a double. */
  public void addLong(int repetition, long value) {
    int at = addValue(repetition, Long.BYTES);
    LONGS.set(values, at, value);
  }

  public void addDecimal(int repetition, long unscaled) {
    int at = addValue(repetition, DECIMAL_BYTES);
    LONGS.set(values, at, unscaled >> 63);
    LONGS.set(values, at + Long.BYTES, Long.reverseBytes(unscaled));
  }

  public void addDecimal(int repetition, BigInteger unscaled) {
    int at = addValue(repetition, DECIMAL_BYTES);
    LONGS.set(values, at, Long.reverseBytes(unscaled.shiftRight(Long.SIZE).longValue()));
    LONGS.set(values, at + Long.BYTES, Long.reverseBytes(unscaled.longValue()));
  }

  public void addBytes(int repetition, byte[] bytes, int start, int length) {
    int at = addValue(repetition, Integer.BYTES + length);
    INTS.set(values, at, length);
    System.arraycopy(bytes, start, values, at + Integer.BYTES, length);
  }

  /**
   * For a leaf that few rows fill: makes its top-level column null in the rows since the last call,
   * so that the entries of this row come next.
   */
  public void skipTo(int row) {
    addLevels(row - rowsReached, 0);
    rowsReached = row + 1;
  }

  /** Repeats the leaf's only entry, until it has one for each row. */
  public void repeatFor(int rows) {
    addLevels(rows - 1, definitions[0]);
    int filled = valueBytes;
    valueCount *= rows;
    valueBytes *= rows;
    if (valueBytes > values.length) {
      values = Arrays.copyOf(values, valueBytes);
    }
    for (; filled < valueBytes; filled *= 2) {
      System.arraycopy(values, 0, values, filled, Math.min(filled, valueBytes - filled));
    }
  }

  private void addLevels(int count, int definition) {
    int from = entries;
    entries += count;
    if (entries > definitions.length) {
      grow(entries, 0);
    }
    Arrays.fill(repetitions, from, entries, (byte) 0);
    Arrays.fill(definitions, from, entries, (byte) definition);
  }

  int capacity() {
    return 2 * definitions.length + values.length;
  }

  void clear() {
    entries = 0;
    rowsReached = 0;
    valueCount = 0;
    valueBytes = 0;
  }

  private int addValue(int repetition, int size) {
    int entry = entries;
    int at = valueBytes;
    if (entry >= definitions.length || size > values.length - at) {
      grow(entry + 1, at + size);
    }
    entries = entry + 1;
    valueBytes = at + size;
    valueCount++;
    repetitions[entry] = (byte) repetition;
    definitions[entry] = present;
    return at;
  }

  /** Apart from the methods that add, which the compiler would else find too large to inline. */
  private void grow(int leastEntries, int leastBytes) {
    if (leastEntries > definitions.length) {
      int size = Math.max(leastEntries, Math.max(8, 2 * definitions.length));
      repetitions = Arrays.copyOf(repetitions, size);
      definitions = Arrays.copyOf(definitions, size);
    }
    if (leastBytes > values.length) {
      values = Arrays.copyOf(values, Math.max(leastBytes, 2 * values.length));
    }
  }
}
