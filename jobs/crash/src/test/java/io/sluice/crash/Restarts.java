package io.sluice.crash;

import static io.sluice.crash.Victim.FOLLOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.crash.Commit.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Ways for a process to end, and for the next to begin. */
final class Restarts {
  private static final int COMMIT_MILLIS = 1500;

  private final Stage stage;
  private final Victim victim;
  private final Random random;
  private final List<String> savepoints = new ArrayList<>();

  Restarts(Stage stage, Victim victim, Random random) {
    this.stage = stage;
    this.victim = victim;
    this.random = random;
  }

  List<Fault> all() {
    return List.of(
        new Fault("kill a stream on SQLite", this::killStream),
        new Fault("kill a stream as it starts", this::killStarting),
        new Fault("kill a bounded run", this::killBounded),
        new Fault("SIGTERM", this::terminate),
        new Fault("kill in a commit, then expire all snapshots", this::expire),
        new Fault("restore an older savepoint", this::olderSavepoint),
        new Fault("restart with no state under the same job id", this::sameJobId),
        new Fault("restart the tasks of a bounded run on Flink", this::boundedFailover),
        new Fault("a second job", this::secondJob));
  }

  private void killStream() {
    victim.restart(Stage.SQLITE, FOLLOW);
    victim.recover();
    Pause.millis(random.nextInt(COMMIT_MILLIS));
    victim.kill();
  }

  private void killStarting() {
    victim.restart(Stage.SQLITE, FOLLOW);
    Pause.millis(random.nextInt(6000));
    victim.kill();
  }

  /** Its work is at its end, so the moment is counted from its first data file. */
  private void killBounded() throws Exception {
    victim.kill();
    long before = dataFiles();
    Program job = victim.restart(Stage.SQLITE);
    Pause.patiently().ignoreExceptions().until(() -> !job.isAlive() || dataFiles() > before);
    Pause.millis(random.nextInt(COMMIT_MILLIS));
    victim.kill();
  }

  private long dataFiles() throws IOException {
    try (var files = Files.walk(stage.folder.resolve("lake"))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).count();
    }
  }

  private void terminate() {
    victim.recover();
    Pause.millis(random.nextInt(COMMIT_MILLIS));
    try (Program job = victim.release()) {
      job.process().destroy();
      job.awaitExit();
    }
  }

  private void expire() {
    new CommitFaults(stage, victim).killBefore(Step.LOG);
    // The catalog may still be answering the dead job's last requests.
    Pause.patiently().ignoreExceptions().untilAsserted(stage::expireSnapshots);
  }

  private void olderSavepoint() {
    if (savepoints.isEmpty()) {
      save(victim.restartOnFlink(Map.of(), FOLLOW));
      victim.recover();
    }
    String older = savepoints.get(random.nextInt(savepoints.size()));
    save(victim.restartOnFlink(Map.of("execution.state-recovery.path", older), FOLLOW));
  }

  /** Checkpoint ids start again from 1, under an id that has had higher ones. */
  private void sameJobId() {
    if (savepoints.isEmpty()) {
      save(victim.restartOnFlink(Map.of(), FOLLOW));
    }
    save(victim.restartOnFlink(Map.of(), FOLLOW));
  }

  private void save(FlinkApi flink) {
    Optional<String> savepoint = Optional.empty();
    while (savepoint.isEmpty()) {
      victim.recover();
      savepoint = flink.savepoint(Victim.JOB_ID, stage.folder.resolve("savepoints"));
    }
    savepoints.add(savepoint.get());
  }

  /** Its sources have ended when its commit fails. If it then ends well, nothing may be left. */
  private void boundedFailover() {
    victim.kill();
    Pause.millis(500);
    long events = stage.feed.pause();
    CompletableFuture<Commit> sprung =
        stage.catalog.trap(
            commit -> commit.is(Step.SWAP),
            commit -> {
              stage.rest.disconnect();
              CommitFaults.unknown();
            });
    victim.restartOnFlink(Map.of());
    try (Program job = victim.release()) {
      Pause.patiently().until(() -> sprung.isDone() || !job.isAlive());
      assertThat(sprung).as(job.output()).isDone();
      Pause.millis(Outages.LONG_MILLIS);
      stage.rest.reconnect();
      if (job.awaitExit() != 0 || stage.stored() != events) {
        victim.surprise(job);
      }
    }
    stage.feed.resume();
  }

  private void secondJob() {
    victim.recover();
    try (Program first = victim.release();
        Program second = victim.rival()) {
      Pause.patiently().until(() -> !first.isAlive() || !second.isAlive());
      Program stopped = first.isAlive() ? second : first;
      if (stopped.awaitExit() != 1 || !stopped.output().contains(Victim.SECOND_JOB)) {
        victim.surprise(stopped);
      }
    }
  }
}
