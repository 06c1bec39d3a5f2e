package io.sluice.jdbc;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fingerprints of rows' keys, held as runs of consecutive numbers. */
final class KeySet {
  /** From the first of each run to its last. */
  private final TreeMap<Long, Long> runs = new TreeMap<>();

  private @Nullable String encoded;

  int runs() {
    return runs.size();
  }

  boolean contains(long fingerprint) {
    Map.Entry<Long, Long> run = runs.floorEntry(fingerprint);
    return run != null && fingerprint <= run.getValue();
  }

  void add(long fingerprint) {
    Map.Entry<Long, Long> before = runs.floorEntry(fingerprint);
    if (before != null && fingerprint <= before.getValue()) {
      return;
    }
    Long after = fingerprint == Long.MAX_VALUE ? null : runs.remove(fingerprint + 1);
    runs.put(
        before != null && before.getValue() == fingerprint - 1 ? before.getKey() : fingerprint,
        after != null ? after : fingerprint);
    encoded = null;
  }

  /** Base64 of each run's first number, then the byte 0, or the byte 1 and its last number. */
  String encode() {
    if (encoded == null) {
      ByteBuffer bytes = ByteBuffer.allocate(runs.size() * (2 * Long.BYTES + 1));
      runs.forEach(
          (first, last) -> {
            bytes.putLong(first).put((byte) (first.equals(last) ? 0 : 1));
            if (!first.equals(last)) {
              bytes.putLong(last);
            }
          });
      encoded = Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), bytes.position()));
    }
    return encoded;
  }

  static KeySet decode(String text) {
    KeySet set = new KeySet();
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text));
    while (bytes.hasRemaining()) {
      long first = bytes.getLong();
      set.runs.put(first, bytes.get() == 0 ? first : bytes.getLong());
    }
    return set;
  }
}
