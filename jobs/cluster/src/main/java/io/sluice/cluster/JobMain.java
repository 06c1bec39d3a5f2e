package io.sluice.cluster;

import io.sluice.cli.Main;
import java.util.Arrays;
import java.util.stream.Stream;

/** What {@code flink run sluice-job.jar} starts: {@code sluice run}, with the same options. */
public final class JobMain {
  private JobMain() {}

  public static void main(String[] arguments) {
    Main.main(Stream.concat(Stream.of("run"), Arrays.stream(arguments)).toArray(String[]::new));
  }
}
