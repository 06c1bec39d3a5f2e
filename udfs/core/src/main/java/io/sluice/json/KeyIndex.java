package io.sluice.json;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Numbers a fixed set of keys. Keys are interned, as the parser's are, so a hit is one compare. */
public final class KeyIndex {
  private final @Nullable String[] keys;
  private final int[] numbers;
  private final int shift;

  /** Numbers the keys from 0, in order; a null takes a number but is never found. */
  public KeyIndex(Collection<? extends @Nullable String> ordered) {
    int size = Integer.highestOneBit(Math.max(1, ordered.size())) * 4;
    keys = new String[size];
    numbers = new int[size];
    shift = Integer.numberOfLeadingZeros(size - 1);
    int number = 0;
    for (String key : ordered) {
      if (key != null) {
        int at = find(key);
        keys[at] = key.intern();
        numbers[at] = number + 1;
      }
      number++;
    }
  }

  /** The key's number, or -1. */
  public int of(String key) {
    return numbers[find(key)] - 1;
  }

  private int find(String key) {
    int at = (key.hashCode() * 0x9E3779B9) >>> shift;
    while (keys[at] != null && !key.equals(keys[at])) {
      at = (at + 1) & (keys.length - 1);
    }
    return at;
  }
}
