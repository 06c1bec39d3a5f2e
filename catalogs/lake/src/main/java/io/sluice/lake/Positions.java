package io.sluice.lake;

import io.sluice.errors.Failure;
import io.sluice.events.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pipeline has loaded: each source's joined spans, all of one generation.
 *
 * @param base the sources as they stood when they were last all written out
 * @param recent those that have changed since
 */
record Positions(Map<String, List<Span>> base, Map<String, List<Span>> recent) {
  static final Positions NONE = new Positions(Map.of(), Map.of());

  /**
   * The positions after a delivery.
   *
   * @param replaced the sources whose earlier rows are to go
   */
  record Advance(Positions positions, Set<String> replaced) {}

  List<Span> of(String source) {
    return recent.getOrDefault(source, base.getOrDefault(source, List.of()));
  }

  List<Span> all() {
    Map<String, List<Span>> all = new LinkedHashMap<>(base);
    all.putAll(recent);
    return all.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Returns null if the spans are recorded already.
   *
   * @throws Failure if only some are, since a delivery's files cannot be taken in part
   */
  @Nullable Advance advance(List<Span> spans) {
    List<Span> filled = spans.stream().filter(span -> !Spans.isEmpty(span)).toList();
    if (!filled.isEmpty() && filled.stream().allMatch(this::holds)) {
      return null;
    }
    filled.stream().filter(this::meets).findFirst().ifPresent(Positions::failAsLoaded);
    Map<String, List<Span>> changed = new LinkedHashMap<>(recent);
    Set<String> replaced = new TreeSet<>();
    Spans.bySource(spans)
        .forEach(
            (source, more) -> {
              List<Span> before = of(source);
              List<Span> after = add(before, more);
              if (!after.equals(before)) {
                changed.put(source, after);
              }
              if (!before.isEmpty() && before.get(0).generation() < after.get(0).generation()) {
                replaced.add(source);
              }
            });
    return changed.equals(recent) ? null : new Advance(new Positions(base, changed), replaced);
  }

  private boolean holds(Span span) {
    return of(span.source()).stream()
        .anyMatch(had -> supersedes(had, span) || (peers(had, span) && Spans.contains(had, span)));
  }

  private boolean meets(Span span) {
    return of(span.source()).stream()
        .anyMatch(had -> supersedes(had, span) || (peers(had, span) && Spans.overlap(had, span)));
  }

  private static boolean supersedes(Span a, Span b) {
    return a.generation() > b.generation();
  }

  private static boolean peers(Span a, Span b) {
    return a.generation() == b.generation();
  }

  private static List<Span> add(List<Span> before, List<Span> more) {
    List<Span> all = new ArrayList<>(Stream.concat(before.stream(), more.stream()).toList());
    int generation = all.stream().mapToInt(Span::generation).max().orElseThrow();
    if (more.stream().anyMatch(span -> span.generation() < generation && !Spans.isEmpty(span))) {
      // Rows do not name their generation, so those of one commit could not be told apart.
      throw new Failure(
          "%s was replaced while it was being loaded. Nothing of this commit was kept; run again."
              .formatted(more.get(0).source()));
    }
    all.removeIf(span -> span.generation() < generation);
    List<Span> joined = Spans.join(all);
    for (int i = 1; i < joined.size(); i++) {
      if (Spans.overlap(joined.get(i - 1), joined.get(i))) {
        throw new Failure(
            ("%s was read twice from position %d, so nothing of this commit was kept. Make sure"
                    + " that no two sources of the pipeline read it.")
                .formatted(joined.get(i).source(), joined.get(i).from()));
      }
    }
    return joined;
  }

  private static void failAsLoaded(Span span) {
    throw new Failure(
        ("%s from position %d to %d is loaded already, in whole or in part: another job is running"
                + " this pipeline, or this one started from stale state. Nothing was written twice."
                + " Stop the other job, then run again with no saved state.")
            .formatted(span.source(), span.from(), span.to()));
  }
}
