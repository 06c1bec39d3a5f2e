package io.sluice.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void leavesTheStartOutOfTheRateAndTheTimeLeft() {
    ProgressLine line = new ProgressLine(false);

    assertThat(line.at(0, 0, OptionalDouble.empty())).isEqualTo("Starting");
    assertThat(line.at(3 * SECOND, 0, OptionalDouble.of(0))).isEqualTo("Starting");
    assertThat(line.at(5 * SECOND, 50_000, OptionalDouble.of(1 / 64.0)))
        .isEqualTo("50,000 events, 25,000/s, 1%, 2 min 6 s left");
    assertThat(line.at(6 * SECOND, 90_000, OptionalDouble.of(1))).endsWith("committing");
  }

  @Test
  void givesAStreamNoTimeLeft() {
    ProgressLine line = new ProgressLine(true);

    assertThat(line.at(0, 0, OptionalDouble.empty())).isEqualTo("Waiting for events");
    assertThat(line.at(SECOND, 7, OptionalDouble.of(0.5))).isEqualTo("7 events, 7/s");
  }
}
