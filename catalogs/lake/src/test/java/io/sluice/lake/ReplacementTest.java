package io.sluice.lake;

import static io.sluice.lake.Loads.delivery;
import static io.sluice.lake.Loads.events;
import static io.sluice.lake.Loads.logged;
import static io.sluice.lake.Loads.span;
import static io.sluice.lake.Loads.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.catalog.FileNames;
import io.sluice.events.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.parquet.Parquet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source's higher generation takes the place of its earlier rows. */
class ReplacementTest {
  private static final Span KEPT = span("kept", 0, 9);

  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void loadTwoSourcesIntoSharedFiles() {
    lake = FaultyCatalog.open(folder);
    commit(KEPT, span("f", 0, 9));
    commit(span("f", 9, 15));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void rowsEntriesAndCountsAreSwappedInOneSnapshotATable() {
    commit(span("f", 1, 0, 4));

    assertLoaded(KEPT, span("f", 1, 0, 4));
    Table table = Rows.table(lake, "events.a");
    assertThat(table.snapshots()).hasSize(3);
    assertThat(table.currentSnapshot().deleteManifests(table.io())).isEmpty();
  }

  @Test
  void laterSplitsOfTheNewGenerationRemoveNothing() {
    commit(span("f", 1, 6, 9));
    commit(span("f", 1, 0, 6));

    assertLoaded(KEPT, span("f", 1, 0, 9));
  }

  @Test
  void anEmptiedFileLosesItsRows() {
    commit(span("f", 1, 0, 0));

    assertLoaded(KEPT, span("f", 1, 0, 0));
  }

  @Test
  void aDeliveryOfTheOldGenerationIsSkipped() {
    Delivery old = delivery(lake, "p", span("f", 15, 18));
    commit(span("f", 1, 0, 4));

    assertThat(lake.ledger("p").commit(old)).isFalse();
    assertLoaded(KEPT, span("f", 1, 0, 4));
  }

  @Test
  void twoGenerationsInOneDeliveryAreRefused() {
    assertThatThrownBy(() -> commit(span("f", 15, 18), span("f", 1, 0, 4)))
        .hasMessageContaining("f was replaced while it was being loaded");
    assertLoaded(KEPT, span("f", 0, 15));
  }

  @Test
  void anotherPipelinesRowsAreNeverRemoved() {
    lake.ledger("q").commit(delivery(lake, "q", span("f", 0, 3)));

    assertThatThrownBy(() -> commit(span("f", 1, 0, 4)))
        .hasMessageContaining("the pipeline 'q' has loaded a source of that name");
    assertThat(stored(lake)).hasSize(9 + 15 + 3);
  }

  @Test
  void anotherPipelinesEntriesAndCountsStay() {
    lake.ledger("q").commit(delivery(lake, "q", span("f", 2, 3)));
    commit(span("f", 1, 0, 0));

    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(KEPT, span("f", 2, 3)));
    assertThat(logged(lake, "read")).isEqualTo(10);
  }

  @Test
  void aCompactionMidwayMakesItPlanAgain() {
    AtomicBoolean compacted = new AtomicBoolean();
    FaultyCatalog.inject(
        lake,
        (table, commit) -> {
          if (table.name().equals("a") && !compacted.getAndSet(true)) {
            rewriteAll(Rows.table(lake, "events.a"));
          }
          commit.run();
        });
    commit(span("f", 1, 0, 4));

    assertThat(compacted).isTrue();
    assertLoaded(KEPT, span("f", 1, 0, 4));
  }

  @Test
  void rowsThatAnotherEngineDeletedStayDeleted() throws IOException {
    Table table = Rows.table(lake, "events.a");
    DataFile shared = Rows.files(table).stream().filter(f -> f.recordCount() == 6).findAny().get();
    PositionDeleteWriter<Object> deletes =
        Parquet.writeDeletes(FileNames.newOutput(table, table.spec(), shared.partition()))
            .withSpec(table.spec())
            .withPartition(shared.partition())
            .buildPositionWriter();
    try (deletes) {
      deletes.write(PositionDelete.create().set(shared.location(), 0));
    }
    table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
    commit(span("f", 1, 0, 0));

    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(span("kept", 1, 9)));
  }

  private static void rewriteAll(Table table) {
    for (FileScanTask task : Rows.list(table.newScan().planFiles())) {
      try {
        RowFilter none = RowFilter.where("_source", List.of());
        DataFile copy = new FileRewrite(table, task, none).writeWanted();
        table.newRewrite().deleteFile(task.file()).addFile(copy).commit();
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    }
  }

  private void commit(Span... spans) {
    lake.ledger("p").commit(delivery(lake, "p", spans));
  }

  private void assertLoaded(Span... spans) {
    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(spans));
    assertThat(logged(lake, "read")).isEqualTo(events(spans).size());
    assertThat(lake.ledger("p").positions()).containsExactly(spans);
  }
}
