package io.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;

/** A program that loads the events. Each runs as a process of its own, in the same heap. */
enum Peer {
  STOCK(true),
  SLUICE(true),
  DUCKDB(false);

  private static final String HEAP = "-Xmx1g";
  private static final String PIPELINE =
      """
      name: bench
      schemas: {path: schemas}
      sources:
        - files: ../%s/
          identify: {subject: {field: /kind}, version: {field: /version}}
      """;

  private final boolean validates;

  Peer(boolean validates) {
    this.validates = validates;
  }

  boolean validates() {
    return validates;
  }

  /** Makes a run's folder, which lies beside that of the events, and gives the command to time. */
  ProcessBuilder prepare(Path events, Path run) throws IOException {
    Files.createDirectories(run);
    ProcessBuilder command =
        switch (this) {
          case STOCK -> java(StockJob.class, events, run);
          case DUCKDB -> java(DuckDbCopy.class, events, run);
          case SLUICE -> {
            Path subject = Files.createDirectories(run.resolve("schemas/orders"));
            Files.writeString(subject.resolve("1.json"), Orders.schema());
            Files.writeString(run.resolve("sluice.yaml"), PIPELINE.formatted(events.getFileName()));
            yield sluice("run");
          }
        };
    return command.directory(run.toFile());
  }

  Written written(Path run) throws IOException, SQLException {
    return this == DUCKDB ? DuckDbCopy.written(run) : Warehouse.committed(run);
  }

  static ProcessBuilder sluice(String argument) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("sluice.root"), "sluice").toString(), argument);
    command.environment().remove("JAVA_OPTS");
    command.environment().put("SLUICE_OPTS", HEAP);
    return command;
  }

  /** A JVM with the collector that Sluice's launcher chooses. */
  private static ProcessBuilder java(Class<?> main, Path events, Path run) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        HEAP,
        "-XX:+UseParallelGC",
        "--add-opens=java.base/java.util=ALL-UNNAMED",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName(),
        events.toString(),
        run.toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
