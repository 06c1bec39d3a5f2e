package io.sluice.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.events.Tally;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;

class CommitMetricsTest {
  private final List<Counter> series = new ArrayList<>();

  private final class Recording extends UnregisteredMetricsGroup {
    @Override
    public Counter counter(String name) {
      Counter counter = new SimpleCounter();
      if (name.equals("events")) {
        series.add(counter);
      }
      return counter;
    }

    @Override
    public MetricGroup addGroup(String name) {
      return this;
    }

    @Override
    public MetricGroup addGroup(String key, String value) {
      return this;
    }
  }

  @Test
  void anyNumberOfSubjectsHasBoundedSeriesThatStillAddUp() {
    CommitMetrics metrics = new CommitMetrics(new Recording());
    Tally tally = new Tally();
    for (int subject = 0; subject < 5000; subject++) {
      tally.add(new Tally.Key("s" + subject, "1"), new Tally.Counts(1, 2, 3, 4, 5, 1));
    }

    metrics.committed(tally);
    metrics.committed(tally);

    assertThat(series).hasSize(5 * (CommitMetrics.MAX_KEYS + 1));
    assertThat(series.stream().mapToLong(Counter::getCount).sum())
        .isEqualTo(2 * tally.total().read());
  }
}
