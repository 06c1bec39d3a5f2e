package io.sluice.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import io.sluice.cli.Main;
import io.sluice.crash.Commit.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Kills and races replays and drops beside a stream, which keeps adding to the sideline. */
@Tag("services")
@EnabledIfSystemProperty(
    named = "sluice.faults",
    matches = ".+",
    disabledReason = "part of the long run")
class SidelineCrashTest {
  private static final List<String> REPLAY =
      List.of("sideline", "replay", "--subject", "a", "--as-version", "1");
  private static final List<String> DROP = List.of("sideline", "drop", "--subject", "b", "--yes");

  @TempDir(cleanup = ON_SUCCESS)
  Path folder;

  @Test
  void everyEventEndsAsOneRowOrOneDroppedEntry() throws Exception {
    try (Stage stage = Stage.local(folder, 1);
        Victim victim = new Victim(stage, 1)) {
      victim.recover();
      for (List<String> command : List.of(REPLAY, DROP)) {
        killAtTheSideline(stage, victim, command, false);
        killAtTheSideline(stage, victim, command, true);
      }
      try (Program one = start(REPLAY);
          Program two = start(REPLAY);
          Program drop = start(List.of("sideline", "drop", "--subject", "a", "--yes"));
          Program maintain = start(List.of("maintain"))) {
        victim.until(() -> Stream.of(one, two, drop, maintain).noneMatch(Program::isAlive));
      }
      long events = victim.finish();
      stage.expect(0, "sideline", "replay", "--as-version", "1");

      List<Object> statuses = column(stage, "sidelined", "status");
      List<Object> ids = column(stage, "events\\..*", "id");
      assertThat(statuses).containsOnly("replayed", "dropped");
      assertThat(Set.copyOf(ids)).hasSameSizeAs(ids);
      assertThat(ids.size() + (long) Collections.frequency(statuses, "dropped")).isEqualTo(events);
      assertThat(victim.surprises()).isEmpty();
      stage.expect(0, "status", "--audit");
    }
  }

  /** By then the ledger has the entry, so the stream has to finish it. */
  private void killAtTheSideline(Stage stage, Victim victim, List<String> words, boolean lands) {
    try (Program command = start(words)) {
      CompletableFuture<Commit> sprung =
          stage.catalog.trap(
              commit ->
                  commit.is(Step.SIDELINE)
                      && commit
                          .next()
                          .currentSnapshot()
                          .operation()
                          .equals(DataOperations.OVERWRITE),
              commit -> {
                command.close();
                if (lands) {
                  commit.land();
                }
                CommitFaults.unknown();
              });
      victim.until(() -> !command.isAlive());
      victim.recover();
      assertThat(sprung).as(command.output()).isDone();
    }
  }

  private Program start(List<String> words) {
    List<String> arguments = new ArrayList<>(List.of(Main.class.getName(), "-c", Stage.REST));
    arguments.addAll(words);
    return Program.start(folder, "command", Program.TEST_CLASS_PATH, Map.of(), arguments);
  }

  private static List<Object> column(Stage stage, String tables, String name) throws IOException {
    List<Object> values = new ArrayList<>();
    for (Table table :
        stage.catalog.tables().filter(each -> each.name().matches(".*\\." + tables)).toList()) {
      try (CloseableIterable<Record> rows = IcebergGenerics.read(table).select(name).build()) {
        rows.forEach(row -> values.add(row.getField(name)));
      }
    }
    return values;
  }
}
