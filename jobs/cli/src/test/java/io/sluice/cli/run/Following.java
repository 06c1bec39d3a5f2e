package io.sluice.cli.run;

import static org.awaitility.Awaitility.await;

import io.sluice.events.Tally;
import io.sluice.ingest.LocalCluster;
import io.sluice.ingest.LocalJob;
import io.sluice.ingest.Sources;
import io.sluice.job.NoticeBoard;
import io.sluice.job.SourceContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** A project's job while it runs, on a cluster in this JVM. */
final class Following implements AutoCloseable {
  static final String QUICK_COMMITS = "commit_interval: 200ms";
  static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Its warnings and problems, one of them for each cause of a restart. */
  final List<String> said = new CopyOnWriteArrayList<>();

  private final NoticeBoard board = NoticeBoard.open(said::add);
  private final LocalCluster cluster = new LocalCluster(2);
  private final LocalJob job;

  Following(Project project) {
    this(project, true);
  }

  Following(Project project, boolean follow) {
    project.register();
    job =
        cluster.submit(new Sources(new SourceContext(project.pipeline(), follow, board.notices())));
  }

  /** Throws what the job fails with meanwhile. */
  void until(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .until(() -> job.await(Duration.ofMillis(100)).isEmpty() && condition.call());
  }

  long judged() {
    return board.events();
  }

  Tally stop() {
    return await()
        .atMost(PATIENCE)
        .dontCatchUncaughtExceptions()
        .until(
            () -> {
              job.stop();
              return job.await(Duration.ofMillis(100));
            },
            Optional::isPresent)
        .orElseThrow();
  }

  @Override
  public void close() {
    cluster.close();
    board.close();
  }
}
