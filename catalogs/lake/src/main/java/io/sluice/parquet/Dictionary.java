package io.sluice.parquet;

import static io.sluice.parquet.Plain.LONGS;

import java.util.Arrays;

/**
 * The distinct values of a column chunk, kept in the form of its dictionary page. It closes for
 * good when it would outgrow its limit, when the first page shows that it does not pay, or when
 * values collide so often that look-ups would be slow.
 */
final class Dictionary {
  private static final int MAX_BYTES = 2 << 20;
  private static final int MAX_PROBES = 128;
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final long[] NO_SLOTS = {};

  private final Plain plain;
  private byte[] values = new byte[32];
  private int[] starts = new int[8];
  private int count;

  /** Each slot holds a hash above an id plus one. At most half are taken. */
  private long[] slots = new long[8];

  Dictionary(Plain plain) {
    this.plain = plain;
  }

  boolean isOpen() {
    return slots.length > 0;
  }

  int count() {
    return count;
  }

  byte[] values() {
    return values;
  }

  int length() {
    return starts[count];
  }

  /** The bits that an id takes. */
  int idWidth() {
    return Hybrid.width(Math.max(1, count - 1));
  }

  long memory() {
    return values.length + 4L * starts.length + 8L * slots.length;
  }

  /**
   * Gives an id to each of a page's first {@code distinctUpTo} values, which stand for all of it.
   *
   * @return false if the page is to be plain; the dictionary is then as it was before, but closed
   */
  boolean encode(byte[] page, int length, int valueCount, int distinctUpTo, int[] ids) {
    int before = count;
    boolean fits =
        plain.width == Long.BYTES
            ? encodeLongs(page, distinctUpTo, ids)
            : encodeBytes(page, distinctUpTo, ids);
    if (fits && (before > 0 || length() + (long) valueCount * idWidth() / 8 < length)) {
      return true;
    }
    count = before;
    slots = NO_SLOTS;
    values = Arrays.copyOf(values, length());
    starts = Arrays.copyOf(starts, count + 1);
    return false;
  }

  private boolean encodeLongs(byte[] page, int valueCount, int[] ids) {
    for (int i = 0; i < valueCount; i++) {
      int id = idOfLong(page, i * Long.BYTES);
      if (id < 0) {
        return false;
      }
      ids[i] = id;
    }
    return true;
  }

  private boolean encodeBytes(byte[] page, int valueCount, int[] ids) {
    for (int i = 0, at = 0; i < valueCount; i++) {
      int size = plain.size(page, at);
      int id = idOfBytes(page, at, size);
      if (id < 0) {
        return false;
      }
      ids[i] = id;
      at += size;
    }
    return true;
  }

  private int idOfLong(byte[] page, int at) {
    long value = (long) LONGS.get(page, at);
    int hash = finish(value * MIX);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      int id = (int) slots[slot] - 1;
      if (id < 0) {
        return add(page, at, Long.BYTES, hash, slot);
      }
      if ((long) LONGS.get(values, id * Long.BYTES) == value) {
        return id;
      }
    }
    return -1;
  }

  private int idOfBytes(byte[] page, int at, int size) {
    int hash = hash(page, at, size);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      int id = (int) slots[slot] - 1;
      if (id < 0) {
        return add(page, at, size, hash, slot);
      }
      if ((int) (slots[slot] >>> 32) == hash
          && Arrays.equals(page, at, at + size, values, starts[id], starts[id + 1])) {
        return id;
      }
    }
    return -1;
  }

  private int add(byte[] page, int at, int size, int hash, int slot) {
    int start = length();
    if (size > MAX_BYTES - start) {
      return -1;
    }
    values = Plain.withRoom(values, start + size);
    System.arraycopy(page, at, values, start, size);
    if (++count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
    }
    starts[count] = start + size;
    slots[slot] = (long) hash << 32 | count;
    if (2 * count > slots.length) {
      spread();
    }
    return count - 1;
  }

  private void spread() {
    long[] larger = new long[2 * slots.length];
    int mask = larger.length - 1;
    for (long entry : slots) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (larger[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        larger[slot] = entry;
      }
    }
    slots = larger;
  }

  private static int hash(byte[] page, int start, int size) {
    long hash = 0;
    int at = start;
    for (int last = start + size - Long.BYTES; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ (long) LONGS.get(page, at)) * MIX, 29);
    }
    long tail = (long) LONGS.get(page, at) & (-1L >>> (8 * (at + Long.BYTES - start - size)));
    return finish((hash ^ tail) * MIX);
  }

  private static int finish(long hash) {
    return (int) (((hash ^ (hash >>> 32)) * MIX) >>> 32);
  }
}
