package io.sluice.sink;

import io.sluice.events.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Counts events as they are committed, so that those read again after a failure count once. */
final class CommitMetrics {
  /** So many subjects and versions have series of their own. Later ones share {@link #OTHER}. */
  static final int MAX_KEYS = 200;

  private static final Tally.Key OTHER = new Tally.Key("(other)", "(other)");
  private static final String NONE = "(none)";
  private static final List<Outcome> OUTCOMES =
      List.of(
          new Outcome("conforms", Tally.Counts::conforms),
          new Outcome("cast", Tally.Counts::cast),
          new Outcome("flagged", Tally.Counts::flagged),
          new Outcome("sidelined", Tally.Counts::sidelined),
          new Outcome("skipped", Tally.Counts::skipped));

  private final MetricGroup group;
  private final Counter commits;
  private final Map<Tally.Key, List<Counter>> events = new HashMap<>();
  private volatile long lastCommitNanos = System.nanoTime();

  private record Outcome(String name, ToLongFunction<Tally.Counts> count) {}

  CommitMetrics(MetricGroup operator) {
    this.group = operator.addGroup("sluice");
    this.commits = group.counter("commits");
    group.gauge("commitAgeSeconds", () -> (System.nanoTime() - lastCommitNanos) / 1e9);
  }

  void committed(Tally tally) {
    lastCommitNanos = System.nanoTime();
    commits.inc();
    tally.counts().forEach(this::count);
  }

  private void count(Tally.Key key, Tally.Counts counts) {
    boolean room = events.size() < MAX_KEYS || events.containsKey(key);
    List<Counter> counters = events.computeIfAbsent(room ? key : OTHER, this::register);
    for (int i = 0; i < OUTCOMES.size(); i++) {
      counters.get(i).inc(OUTCOMES.get(i).count.applyAsLong(counts));
    }
  }

  private List<Counter> register(Tally.Key key) {
    MetricGroup version =
        group
            .addGroup("subject", Objects.requireNonNullElse(key.subject(), NONE))
            .addGroup("version", Objects.requireNonNullElse(key.version(), NONE));
    return OUTCOMES.stream()
        .map(outcome -> version.addGroup("outcome", outcome.name).counter("events"))
        .toList();
  }
}
