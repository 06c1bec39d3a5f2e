package io.sluice.status;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A set of positions, as ranges that exclude their ends and are joined where they meet. */
final class Ranges {
  private static final int SHOWN = 4;

  private final TreeMap<Long, Long> ends = new TreeMap<>();

  void add(long from, long to) {
    if (from >= to) {
      return;
    }
    Map.Entry<Long, Long> before = ends.floorEntry(from);
    long start = before != null && before.getValue() >= from ? before.getKey() : from;
    Map<Long, Long> met = ends.subMap(start, true, to, true);
    long end = met.values().stream().reduce(to, Math::max);
    met.clear();
    ends.put(start, end);
  }

  boolean contains(long position) {
    Map.Entry<Long, Long> range = ends.floorEntry(position);
    return range != null && position < range.getValue();
  }

  boolean sameAs(Ranges other) {
    return ends.equals(other.ends);
  }

  @Override
  public String toString() {
    return ends.isEmpty()
        ? "nothing"
        : ends.entrySet().stream()
            .limit(SHOWN)
            .map(range -> range.getKey() + " to " + range.getValue())
            .collect(Collectors.joining(", ", "", ends.size() > SHOWN ? " and more" : ""));
  }
}
