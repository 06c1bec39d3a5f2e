package io.sluice.cli.run;

import io.sluice.cli.Options;
import io.sluice.errors.Failure;
import io.sluice.events.Tally;
import io.sluice.ingest.LocalCluster;
import io.sluice.ingest.LocalJob;
import io.sluice.ingest.Sources;
import io.sluice.job.NoticeBoard;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** One run of the job in this process, watched until it ends or is told to. */
final class LocalRun {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration TIME_TO_STOP = Duration.ofMinutes(2);

  private final Options options;
  private final NoticeBoard board;
  private final Interrupts interrupts;

  LocalRun(Options options, NoticeBoard board, Interrupts interrupts) {
    this.options = options;
    this.board = board;
    this.interrupts = interrupts;
  }

  /** Gives what was committed. */
  Tally run(Schemas schemas, Sources sources, int parallelism) {
    boolean follow = sources.context().follow();
    InetSocketAddress prometheus = follow ? options.pipelineFile().prometheus() : null;
    try (LocalCluster cluster = new LocalCluster(parallelism, prometheus)) {
      // Flink takes seconds to start: begin now, unless there may be nothing for it to do.
      boolean needed = follow || !Files.exists(Path.of(sources.context().pipeline().lake()));
      if (needed) {
        cluster.start();
      }
      schemas.register();
      options.startLog();
      schemas.publish();
      if (!needed && !interrupts.received()) {
        schemas.heal(cluster);
      }
      if (interrupts.received() || (!needed && sources.upToDate())) {
        return new Tally();
      }
      LocalJob job = cluster.submit(sources);
      if (follow) {
        schemas.watch();
        options
            .err()
            .println("Following the sources. Ctrl-C commits what has been read, and ends.");
      }
      return watch(job, follow);
    } finally {
      options.progress("");
    }
  }

  private Tally watch(LocalJob job, boolean follow) {
    ProgressLine progress = new ProgressLine(follow);
    while (!interrupts.received()) {
      Optional<Tally> committed = job.await(TICK);
      if (committed.isPresent()) {
        return committed.get();
      }
      options.progress(progress.at(System.nanoTime(), board.events(), board.share()));
    }
    options
        .err()
        .println("Committing what has been read. Ctrl-C again ends at once, without that.");
    long asked = System.nanoTime();
    while (System.nanoTime() - asked < TIME_TO_STOP.toNanos()) {
      job.stop();
      Optional<Tally> committed = job.await(TICK);
      if (committed.isPresent()) {
        return committed.get();
      }
    }
    throw new Failure(
        "the job could not commit in %d minutes. Nothing is lost: the next run goes on from the last commit"
            .formatted(TIME_TO_STOP.toMinutes()));
  }
}
