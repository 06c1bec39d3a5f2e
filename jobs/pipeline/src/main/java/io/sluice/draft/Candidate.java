package io.sluice.draft;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A field that may name its events, with the keys of the events that have each of its values. */
final class Candidate {
  static final int MAX_KEYS = 100;

  private static final int MAX_VALUES = 1000;
  private static final double ALIKE = 0.75;

  final String pointer;

  /** The field's key, without case or punctuation. */
  final String name;

  private final Map<String, Set<String>> keysByValue = new LinkedHashMap<>();
  private long count;

  Candidate(String pointer, String name) {
    this.pointer = pointer;
    this.name = name;
  }

  void add(String value, Collection<String> keys) {
    count++;
    note(value, keys);
  }

  void add(Candidate other) {
    count += other.count;
    other.keysByValue.forEach(this::note);
  }

  long count() {
    return count;
  }

  Set<String> values() {
    return keysByValue.keySet();
  }

  /** Whether there are few enough values to know them all, and each passes the test. */
  boolean all(Predicate<String> test) {
    return keysByValue.size() <= MAX_VALUES && values().stream().allMatch(test);
  }

  /** Whether the value says something about which keys an event has. */
  boolean tellsShapesApart() {
    Set<String> all = new HashSet<>();
    keysByValue.values().forEach(all::addAll);
    return keysByValue.values().stream().anyMatch(keys -> keys.size() <= ALIKE * all.size());
  }

  private void note(String value, Collection<String> keys) {
    if (keysByValue.size() <= MAX_VALUES) {
      Set<String> known = keysByValue.computeIfAbsent(value, any -> new HashSet<>());
      if (known.size() < MAX_KEYS) {
        known.addAll(keys);
      }
    }
  }
}
