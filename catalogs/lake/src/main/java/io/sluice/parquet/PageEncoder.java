package io.sluice.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.util.Arrays;

/**
 * Puts the parts of a page together and compresses it. One thread's columns all share an encoder,
 * and so one zstd context and one set of buffers.
 */
public final class PageEncoder implements AutoCloseable {
  /** Text whose values are longer than this, on average, is taken for prose or documents. */
  private static final int SHORT_VALUE_BYTES = 100;

  /** Buffers that a huge page has grown past this are not kept. */
  private static final int KEPT_BYTES = 4 << 20;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx();
  private byte[] page = {};
  private int length;
  private boolean longValues;
  private byte[] compressed = {};
  private int[] numbers = {};

  /** A page's bytes after compression, and their number before it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Body(byte[] compressed, int length) {}

  /** Room for the numbers that {@link #addIds} takes; {@link #addLevels} overwrites it. */
  int[] numbers(int count) {
    if (numbers.length < count + Hybrid.GROUP) {
      numbers = new int[count + count / 4 + Hybrid.GROUP];
    }
    return numbers;
  }

  void addLevels(byte[] levels, int count, int max) {
    int width = Hybrid.width(max);
    int start = length + Integer.BYTES;
    if (Plain.repeats(levels, count, 1)) {
      page = Plain.withRoom(page, start + Hybrid.maxLength(1, width));
      length = Hybrid.writeRun(levels[0] & 0xFF, count, width, page, start);
    } else {
      int[] wide = numbers(count);
      for (int i = 0; i < count; i++) {
        wide[i] = levels[i] & 0xFF;
      }
      page = Plain.withRoom(page, start + Hybrid.maxLength(count, width));
      length = Hybrid.write(wide, count, width, page, start);
    }
    Plain.INTS.set(page, start - Integer.BYTES, length - start);
  }

  /** Adds the ids in {@link #numbers}; if they are constant, only the first is read. */
  void addIds(int count, int width, boolean constant) {
    page = Plain.withRoom(page, length + 1 + Hybrid.maxLength(constant ? 1 : count, width));
    page[length++] = (byte) width;
    length =
        constant
            ? Hybrid.writeRun(numbers[0], count, width, page, length)
            : Hybrid.write(numbers, count, width, page, length);
  }

  /** Adds booleans that have a byte each, as a bit each. */
  void addBits(byte[] values, int count) {
    page = Plain.withRoom(page, length + count / 8 + 1);
    Arrays.fill(values, count, count + Plain.SLACK, (byte) 0);
    for (int i = 0; i < count; i += 8) {
      // The product gathers the lowest bit of each byte in its highest byte.
      page[length++] = (byte) (((long) Plain.LONGS.get(values, i) * 0x0102040810204080L) >>> 56);
    }
  }

  /** Adds so many values in the plain encoding. */
  void addValues(byte[] values, int bytes, int count) {
    page = Plain.withRoom(page, length + bytes);
    System.arraycopy(values, 0, page, length, bytes);
    length += bytes;
    longValues = bytes > (long) SHORT_VALUE_BYTES * count;
  }

  /** Compresses what has been added, and starts the next page. */
  Body finish() {
    compressed = Plain.withRoom(compressed, Math.toIntExact(Zstd.compressBound(length)));
    // Level 2 remembers four times as much, which makes prose an eighth smaller and ids no smaller.
    zstd.setLevel(longValues ? 2 : 1);
    int size = zstd.compressByteArray(compressed, 0, compressed.length, page, 0, length);
    Body body = new Body(Arrays.copyOf(compressed, size), length);
    length = 0;
    longValues = false;
    if (page.length > KEPT_BYTES || 4L * numbers.length > KEPT_BYTES) {
      page = new byte[0];
      compressed = new byte[0];
      numbers = new int[0];
    }
    return body;
  }

  @Override
  public void close() {
    zstd.close();
  }
}
