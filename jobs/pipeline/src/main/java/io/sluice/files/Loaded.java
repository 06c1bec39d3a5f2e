package io.sluice.files;

import io.sluice.events.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What has been loaded of one file.
 *
 * @param spans in order, of one generation, none touching another; at least one
 * @param note that of the last span
 */
record Loaded(List<Span> spans, Note note) {

  /** From one source's spans, in any order. Only the highest generation counts. */
  static Loaded of(List<Span> all) {
    int generation = all.stream().mapToInt(Span::generation).max().orElseThrow();
    List<Span> spans = new ArrayList<>();
    for (Span span :
        all.stream()
            .filter(span -> span.generation() == generation)
            .sorted(Comparator.comparingLong(Span::from).thenComparingLong(Span::to))
            .toList()) {
      int last = spans.size() - 1;
      if (last >= 0 && spans.get(last).to() == span.from()) {
        spans.set(last, spans.get(last).then(span));
      } else {
        spans.add(span);
      }
    }
    return new Loaded(List.copyOf(spans), Note.of(spans.get(spans.size() - 1)));
  }

  String key() {
    return spans.get(0).source();
  }

  int generation() {
    return spans.get(0).generation();
  }

  long end() {
    return spans.get(spans.size() - 1).to();
  }

  boolean hasGaps() {
    return spans.size() > 1 || spans.get(0).from() > 0;
  }
}
