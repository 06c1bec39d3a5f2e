package io.sluice.crash;

import io.sluice.crash.Commit.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** What the job depends on goes away for a while. A stream must outlive each of these. */
record Outages(Stage stage, Victim victim, Random random) {
  /** Past the seconds for which the job retries a commit, so that Flink restarts its tasks. */
  static final int LONG_MILLIS = 9000;

  /** Past the time for which Kafka's clients wait for an answer. */
  private static final int LONGER_MILLIS = 25_000;

  private static final int SHORT_MILLIS = 3000;

  List<Fault> brief() {
    return List.of(
        new Fault("broker down", this::broker),
        new Fault("registry down, as a version arrives", this::registry),
        new Fault("catalog down", () -> catalog(random.nextInt(SHORT_MILLIS))),
        new Fault("disk full at a data file", () -> disk(".parquet")),
        new Fault("disk full at a manifest", () -> disk(".avro")),
        new Fault("disk full at a ledger entry", () -> disk(".entry.")));
  }

  List<Fault> lasting() {
    return List.of(
        new Fault("catalog down for long", () -> catalog(LONG_MILLIS)),
        new Fault("broker down for long, while the tasks restart", this::brokerAndDisk));
  }

  private void broker() {
    victim.recover();
    stage.broker.stop();
    Pause.millis(random.nextInt(SHORT_MILLIS));
    stage.broker.resume();
  }

  private void brokerAndDisk() throws IOException {
    victim.recover();
    fill(".parquet");
    stage.broker.stop();
    Files.delete(Stage.cue(stage.folder));
    Pause.millis(LONGER_MILLIS);
    stage.broker.resume();
  }

  private void registry() throws IOException, InterruptedException {
    victim.recover();
    int version = stage.register();
    stage.registry.stop();
    stage.feed.use(version);
    Pause.millis(1000 + random.nextInt(SHORT_MILLIS));
    stage.registry.resume();
  }

  /** It goes down in the middle of a commit, which is made and never answered. */
  void catalog(int millis) {
    Step step = List.of(Step.values()).get(random.nextInt(Step.values().length));
    new CommitFaults(stage, victim)
        .strike(
            step,
            commit -> {
              stage.rest.disconnect();
              commit.land();
            });
    Pause.millis(millis);
    stage.rest.reconnect();
  }

  private void disk(String at) throws IOException {
    victim.recover();
    fill(at);
    Pause.millis(random.nextInt(SHORT_MILLIS));
    Files.delete(Stage.cue(stage.folder));
  }

  private void fill(String at) throws IOException {
    Path cue = Stage.cue(stage.folder);
    Files.move(Files.writeString(cue.resolveSibling("cue"), at), cue);
    victim.until(() -> Files.size(cue) == 0);
  }
}
