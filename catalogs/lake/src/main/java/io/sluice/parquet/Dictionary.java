package io.sluice.parquet;

import static io.sluice.parquet.Plain.LONGS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
  private @Nullable Bounds bounds;
  private int boundedLength;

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

  /** Of all text or bytes so far. They hold for any page, and only new values are compared. */
  Bounds bounds() {
    if (bounds == null || boundedLength < length()) {
      byte[] added = Arrays.copyOfRange(values, boundedLength, length() + Plain.SLACK);
      Bounds more = Bounds.of(plain, added, length() - boundedLength);
      bounds = bounds == null ? more : bounds.spanning(more);
      boundedLength = length();
    }
    return bounds;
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
    boolean fits = lookUp(page, distinctUpTo, ids);
    if (fits && (before > 0 || length() + (long) valueCount * idWidth() / 8 < length)) {
      return true;
    }
    count = before;
    slots = NO_SLOTS;
    values = Arrays.copyOf(values, length());
    starts = Arrays.copyOf(starts, count + 1);
    return false;
  }

  /**
   * Hashes, guesses and checks in three passes. The loads within a pass do not depend on each
   * other, so the processor overlaps their cache misses, which are most of a large dictionary's
   * cost.
   */
  private boolean lookUp(byte[] page, int valueCount, int[] ids) {
    for (int i = 0, at = 0; i < valueCount; i++) {
      int size = plain.size(page, at);
      ids[i] = hash(page, at, size);
      at += size;
    }
    guess(ids, valueCount);
    for (int i = 0, at = 0; i < valueCount; i++) {
      int size = plain.size(page, at);
      if (ids[i] < 0 || !holds(ids[i], page, at, size)) {
        ids[i] = idOf(page, at, size);
        if (ids[i] < 0) {
          return false;
        }
      }
      at += size;
    }
    return true;
  }

  /** Replaces each hash by the id in its slot or the next that has the same hash, or by -1. */
  private void guess(int[] hashes, int valueCount) {
    int mask = slots.length - 1;
    for (int i = 0; i < valueCount; i++) {
      int hash = hashes[i];
      hashes[i] = Math.max(idIn(slots[hash & mask], hash), idIn(slots[(hash + 1) & mask], hash));
    }
  }

  /** The slot's id if it has the hash, else -1; with no branch to mispredict. */
  private static int idIn(long slot, int hash) {
    int difference = (int) (slot >>> 32) ^ hash;
    return ((int) slot - 1) | ((difference | -difference) >> 31);
  }

  /** Values of unequal size differ in their first word, which holds their length. */
  private boolean holds(int id, byte[] page, int at, int size) {
    int start = plain.width == 0 ? starts[id] : id * plain.width;
    int i = 0;
    for (; i < size - Long.BYTES; i += Long.BYTES) {
      if ((long) LONGS.get(page, at + i) != (long) LONGS.get(values, start + i)) {
        return false;
      }
    }
    long difference = (long) LONGS.get(page, at + i) ^ (long) LONGS.get(values, start + i);
    return (difference << (8 * (i + Long.BYTES - size))) == 0;
  }

  /** Adds the value if it is new; -1 if the dictionary must close. */
  private int idOf(byte[] page, int at, int size) {
    int hash = hash(page, at, size);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      if (slots[slot] == 0) {
        return add(page, at, size, hash, slot);
      }
      int id = idIn(slots[slot], hash);
      if (id >= 0 && holds(id, page, at, size)) {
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
    hash = (hash ^ tail) * MIX;
    return (int) (((hash ^ (hash >>> 32)) * MIX) >>> 32);
  }
}
