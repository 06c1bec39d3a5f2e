package io.sluice.lake;

import io.sluice.events.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Arithmetic on the spans of one source. */
final class Spans {
  private Spans() {}

  static Map<String, List<Span>> bySource(Collection<Span> spans) {
    return spans.stream()
        .collect(Collectors.groupingBy(Span::source, LinkedHashMap::new, Collectors.toList()));
  }

  static boolean isEmpty(Span span) {
    return span.from() == span.to();
  }

  static boolean overlap(Span a, Span b) {
    return Math.max(a.from(), b.from()) < Math.min(a.to(), b.to());
  }

  static boolean contains(Span outer, Span inner) {
    return outer.from() <= inner.from() && inner.to() <= outer.to();
  }

  /** Adds a span to a list, as part of the last one if it continues that. */
  static void append(List<Span> spans, Span next) {
    Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
    if (last == null || last.generation() != next.generation() || last.to() != next.from()) {
      spans.add(next);
      return;
    }
    spans.set(spans.size() - 1, last.then(next));
  }

  /**
   * Spans of one generation in order, joined where they touch. An empty one inside another is
   * dropped, and of empty ones at one position the last given stands. Overlaps stay as they are.
   */
  static List<Span> join(Collection<Span> spans) {
    List<Span> sorted = new ArrayList<>(spans);
    sorted.sort(Comparator.comparingLong(Span::from).thenComparingLong(Span::to));
    List<Span> joined = new ArrayList<>(1);
    for (Span span : sorted) {
      if (joined.isEmpty() || !isEmpty(span) || span.from() >= joined.get(joined.size() - 1).to()) {
        append(joined, span);
      }
    }
    return joined;
  }
}
