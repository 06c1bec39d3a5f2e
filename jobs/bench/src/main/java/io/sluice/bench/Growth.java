package io.sluice.bench;

import io.sluice.bench.events.Shapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How a run's time and memory grow with its input, and what a second thread gives. */
@Command(
    name = "growth",
    description = "Loads ten times the input, and loads on one thread and on two.",
    showDefaultValues = true,
    sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
final class Growth extends Scenario {
  @Option(names = "--events", paramLabel = "N", description = "The larger input.")
  long events = 6_000_000;

  @Option(names = "--repeats", paramLabel = "N", description = "Runs of each.")
  int repeats = 3;

  @Override
  long[] numbers() {
    return new long[] {events / 10, repeats};
  }

  @Override
  void measure(Path scratch) throws IOException, InterruptedException {
    Stopwatch watch = new Stopwatch("`run`", repeats);
    Optional<Cost> tenth = load(watch, scratch, events / 10, 2);
    Optional<Cost> two = load(watch, scratch, events, 2);
    Optional<Cost> tenthOnOne = load(watch, scratch, events / 10, 1);
    Optional<Cost> one = load(watch, scratch, events, 1);
    watch.requireNoFailure();
    print(
        "%nTen times the input takes %.1fx the time and %.2fx the memory.",
        two.orElseThrow().seconds() / tenth.orElseThrow().seconds(),
        (double) two.orElseThrow().peakBytes() / tenth.orElseThrow().peakBytes());
    print(
        "Two threads are %.2fx as fast as one, whose process kept %.2f of %d cores busy.",
        one.orElseThrow().seconds() / two.orElseThrow().seconds(),
        one.orElseThrow().cpuSeconds() / one.orElseThrow().seconds(),
        Benchmark.CORES);
    print(
        "Past the first tenth, in which the JVM starts and compiles, they are %.2fx as fast.",
        (one.orElseThrow().seconds() - tenthOnOne.orElseThrow().seconds())
            / (two.orElseThrow().seconds() - tenth.orElseThrow().seconds()));
  }

  private Optional<Cost> load(Stopwatch watch, Path scratch, long count, int threads)
      throws IOException, InterruptedException {
    Input input = folders.input(scratch, Shapes.ORDERS, Way.FILES, count, 1);
    return watch.time(
        String.format(Locale.ROOT, "%,d events, `-p %d`", count, threads),
        round -> {
          Path folder = input.lakeIn(Files.createTempDirectory(scratch, "run"), round);
          Cost cost = Stopwatch.sluice(folder, "run", "-p", Integer.toString(threads));
          Peer.SLUICE.check(input, folder);
          folders.discard(folder);
          return cost;
        });
  }
}
