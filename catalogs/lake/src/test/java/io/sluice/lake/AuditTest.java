package io.sluice.lake;

import static io.sluice.lake.Loads.delivery;
import static io.sluice.lake.Loads.span;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.status.Audit;
import io.sluice.status.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void load() {
    lake = Lake.open(folder.toString(), Map.of());
    lake.ledger("p").commit(delivery(lake, "p", span("s", 0, 3)));
    lake.ledger("p").commit(delivery(lake, "p", span("s", 3, 6)));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void balancesAfterGapsReplacementsAnotherPipelineAndMaintenance() {
    lake.ledger("p").commit(delivery(lake, "p", span("t", 0, 3), span("u", 300_000, 300_003)));
    lake.ledger("p").commit(delivery(lake, "p", span("t", 1, 0, 6)));
    lake.ledger("q").commit(delivery(lake, "q", span("s", 0, 3)));
    MaintenanceTest.maintain(lake, MaintenanceTest.RUTHLESS);

    assertThat(Audit.of(lake))
        .isEqualTo(new Audit.Result(5, 12, 6, List.of()))
        .isEqualTo(Audit.of(lake, 7));
    Status status = Status.of(lake, "q");
    assertThat(status.lastCommit().id()).isEqualTo(5);
    assertThat(status.positions()).containsExactly(span("s", 0, 3));
    assertThat(status.tally().total().read()).isEqualTo(3);
    assertThat(status.open()).isEqualTo(Map.of("malformed", 1L));
  }

  @Test
  void balancesWhileCommitsGoOn() {
    CompletableFuture<Void> job =
        CompletableFuture.runAsync(
            () -> {
              for (long at = 6; at < 30; at += 3) {
                lake.ledger("p").commit(delivery(lake, "p", span("s", at, at + 3)));
              }
            });
    do {
      Audit.Result result = Audit.of(lake);
      assertThat(result.differences()).isEmpty();
      assertThat(result.rows()).isEqualTo(2 * result.commit());
    } while (!job.isDone());
    job.join();
  }

  @Test
  void catchesALostFile() {
    table("events.a").newDelete().deleteFile(file("events.a", 0)).commit();

    assertThat(differences())
        .containsExactly(
            "s: rows missing: 1. The tables have 3 {events.a=1, events.b=2}, where 4 were written"
                + " {a=2, b=2} and 0 replayed");
  }

  @Test
  void catchesADoubledFile() {
    table("events.a").newAppend().appendFile(file("events.a", 1)).commit();

    assertThat(differences())
        .hasSize(2)
        .anyMatch(found -> found.startsWith("s: rows in excess: 1."))
        .contains("s: events stored again: 1, first at _offset 3");
  }

  @Test
  void catchesALostAndADoubledFileWhoseCountsCancel() {
    table("events.a").newDelete().deleteFile(file("events.a", 0)).commit();
    table("events.b").newAppend().appendFile(file("events.b", 0)).commit();

    assertThat(Audit.of(lake, 2).differences())
        .containsExactly("s: events stored again: 1, first at _offset 1");
  }

  @Test
  void catchesAFileThatIsGoneFromStorage() throws IOException {
    Files.delete(Path.of(file("events.b", 0).location()));

    assertThat(differences()).singleElement().asString().contains("events.b", "is missing");
  }

  @Test
  void catchesRowsThatNoCommitRecorded() {
    Table table = table("events.a");
    TableFiles files = delivery(lake, "p", span("s", 6, 7)).tables().get(0);
    table.newAppend().appendFile(files.dataFiles(table).get(0)).commit();

    assertThat(differences())
        .contains("s: events at positions that the ledger lacks: 1, first at _offset 6");
  }

  @Test
  void catchesLossesFromTheSidelineAndTheLog() {
    table("sluice.sidelined").newDelete().deleteFile(file("sluice.sidelined", 0)).commit();
    assertThat(differences())
        .containsExactly("s: the sideline has 1 entries, where 2 were sidelined");

    table("sluice.ingest_log").newDelete().deleteFile(file("sluice.ingest_log", 0)).commit();
    assertThat(differences())
        .contains("s: for the pipeline 'p' the ledger has 0 to 6, and ingest_log has 3 to 6");

    lake.catalog().dropTable(Books.LOG, false);
    assertThat(differences()).containsExactly("sluice.ingest_log is gone, and the ledger with it");
  }

  private List<String> differences() {
    return Audit.of(lake).differences();
  }

  private Table table(String name) {
    return Rows.table(lake, name);
  }

  /** The file that the first or second commit added. */
  private DataFile file(String name, int commit) {
    return Rows.files(table(name)).stream()
        .sorted(Comparator.comparing(DataFile::dataSequenceNumber))
        .toList()
        .get(commit);
  }
}
