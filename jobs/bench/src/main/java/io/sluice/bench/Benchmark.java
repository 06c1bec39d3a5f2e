package io.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** Generates events, has each peer load them, checks the rows and prints one table. */
@Command(
    name = "sluice-bench",
    description = "Times Sluice beside a stock Flink job and DuckDB, on the same files.",
    subcommands = {RegistryBenchmark.class, Freshness.class, Soak.class, Scale.class, Triage.class},
    showDefaultValues = true,
    sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class Benchmark implements Callable<Integer> {
  /** Flink's line format cannot split a file, so each core is given several whole ones. */
  private static final int FILES_A_CORE = 4;

  @Option(names = "--events", paramLabel = "N", description = "How many events to load.")
  long events = 6_000_000;

  @Option(names = "--repeats", paramLabel = "N", description = "Runs of each program.")
  int repeats = 3;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "NAME",
      defaultValue = "stock,sluice,duckdb",
      description = "The programs to run.")
  List<Peer> peers = List.of();

  @Option(names = "--seed", paramLabel = "N", description = "The generator's seed.")
  long seed = 1;

  @Option(names = "--work", paramLabel = "FOLDER", description = "Where to make a scratch folder.")
  Path work = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(names = "--keep", description = "Keep the events, tables and logs.")
  boolean keep;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      showDefaultValue = Visibility.NEVER,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  say(failure.toString());
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (events < 1 || repeats < 1) {
      say("--events and --repeats must be at least 1");
      return 2;
    }
    if (!Files.exists(Cost.OWN_STAT)) {
      say("CPU time and memory are read from /proc, so this needs Linux");
      return 2;
    }
    Path scratch =
        Files.createTempDirectory(Files.createDirectories(work.toAbsolutePath()), "sluice-bench");
    say("working in " + scratch);
    if (peers.contains(Peer.SLUICE)) {
      say("building Sluice, if it is stale");
      Cost.of(Peer.sluice("--help"), scratch.resolve("build.log"));
    }
    int cores = Runtime.getRuntime().availableProcessors();
    Path input = scratch.resolve("events");
    Orders.write(input, events, (int) Math.min(events, FILES_A_CORE * (long) cores), seed);

    Results results = new Results();
    // The peers take turns, so that a slow spell of the machine does not fall on one alone.
    for (int round = 1; round <= repeats; round++) {
      for (Peer peer : EnumSet.copyOf(peers)) {
        run(peer, input, scratch.resolve(peer + "-" + round), results);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%,d events, %d cores, Java %s, 1 GiB heap, median of %d%n%n",
        events,
        cores,
        System.getProperty("java.version"),
        repeats);
    results.table().forEach(System.out::println);
    discard(scratch);
    return 0;
  }

  private void run(Peer peer, Path input, Path folder, Results results)
      throws IOException, InterruptedException, SQLException {
    Cost cost = Cost.of(peer.prepare(input, folder), folder.resolve("output.log"));
    Written written = peer.written(folder);
    if (written.rows() != events) {
      throw new IOException(
          "%s wrote %d valid rows of %d; see %s".formatted(peer, written.rows(), events, folder));
    }
    say(String.format(Locale.ROOT, "%s: %.1f s", folder.getFileName(), cost.seconds()));
    results.add(peer, cost, written);
    discard(folder);
  }

  private void discard(Path folder) throws IOException {
    if (!keep) {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  static void say(String message) {
    System.err.println("sluice-bench: " + message);
  }
}
