package io.sluice.lake;

import static io.sluice.lake.Loads.delivery;
import static io.sluice.lake.Loads.events;
import static io.sluice.lake.Loads.logged;
import static io.sluice.lake.Loads.span;
import static io.sluice.lake.Loads.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.errors.Failure;
import io.sluice.events.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class LedgerTest extends WithLake {

  @Test
  void aNewLakeHasNoPositionsButTablesToQuery() {
    assertThat(positions()).isEmpty();
    assertThat(Rows.of(lake, "sluice.sidelined")).isEmpty();
    assertThat(Rows.of(lake, "sluice.ingest_log")).isEmpty();
    assertThat(commit()).isFalse();
  }

  @Test
  void aCommitFillsTheTablesAndTheLog() {
    assertThat(commit(span("f", 0, 7))).isTrue();

    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(span("f", 0, 7)));
    assertThat(Rows.of(lake, "sluice.ingest_log"))
        .extracting(
            row -> row.getField("source"),
            row -> row.getField("subject"),
            row -> row.getField("read"),
            row -> row.getField("written"),
            row -> row.getField("sidelined"),
            row -> row.getField("positions").toString())
        .containsExactlyInAnyOrder(
            tuple("f", "a", 3L, 3L, 0L, "[Record(0, 7)]"),
            tuple("f", "b", 2L, 2L, 0L, "[Record(0, 7)]"),
            tuple("f", null, 2L, 0L, 2L, "[Record(0, 7)]"));
  }

  @Test
  void splitsJoinInAnyOrder() {
    commit(span("f", 20, 30));
    commit(span("f", 0, 5), span("f", 12, 20));
    assertThat(positions()).containsExactly(span("f", 0, 5), span("f", 12, 30));

    commit(span("f", 5, 12));
    assertThat(positions()).containsExactly(span("f", 0, 30));
    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(span("f", 0, 30)));
  }

  @Test
  void deliveriesOfSeveralWritersMakeOneCommit() {
    Delivery merged =
        Delivery.merge(
            List.of(delivery(lake, "p", span("f", 4, 9)), delivery(lake, "p", span("f", 0, 4))));

    assertThat(merged.tally().total().read()).isEqualTo(9);
    assertThat(lake.ledger("p").commit(merged)).isTrue();
    assertThat(positions()).containsExactly(span("f", 0, 9));
    assertThat(Rows.table(lake, "events.a").snapshots()).hasSize(1);
  }

  @Test
  void anEmptySpanUpdatesTheNoteOnlyAtTheEnd() {
    commit(span("f", 0, 5));

    assertThat(commit(new Span("f", 0, 3, 3, 0, "inside"))).isFalse();
    assertThat(commit(new Span("f", 0, 5, 5, 0, "touched"))).isTrue();
    assertThat(commit(new Span("f", 0, 5, 5, 0, "touched"))).isFalse();
    assertThat(commit(span("empty", 0, 0))).isTrue();
    assertThat(positions())
        .containsExactly(
            new Span("f", 0, 0, 5, span("f", 0, 5).checksum(), "touched"), span("empty", 0, 0));
  }

  @Test
  void anOldDeliveryIsSkippedEvenAfterItsSnapshotsHaveExpired() {
    Delivery first = delivery(lake, "p", span("f", 0, 6));
    lake.ledger("p").commit(first);
    commit(span("f", 6, 12));
    for (String name : List.of("events.a", "events.b", "sluice.sidelined", "sluice.ingest_log")) {
      Rows.table(lake, name)
          .expireSnapshots()
          .expireOlderThan(Long.MAX_VALUE)
          .retainLast(1)
          .commit();
    }

    assertThat(lake.ledger("p").commit(first)).isFalse();
    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(span("f", 0, 12)));
    assertThat(logged(lake, "read")).isEqualTo(12);
  }

  @Test
  void aSecondJobIsStopped() {
    commit(span("f", 0, 6));

    assertThatThrownBy(() -> commit(span("f", 0, 9)))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("f from position 0 to 9", "another job");
    assertThatThrownBy(() -> commit(span("f", 0, 6), span("g", 0, 3)))
        .hasMessageContaining("another job");
    assertThat(stored(lake)).containsExactlyInAnyOrderElementsOf(events(span("f", 0, 6)));
  }

  @Test
  void eventsReadTwiceForOneCommitAreRefused() {
    assertThatThrownBy(() -> commit(span("f", 0, 6), span("f", 3, 9)))
        .hasMessageContaining("f was read twice from position 3");
    assertThat(stored(lake)).isEmpty();
  }

  @Test
  void pipelinesHaveTheirOwnPositions() {
    commit(span("f", 0, 6));
    lake.ledger("q").commit(delivery(lake, "q", span("f", 0, 3)));

    assertThat(positions()).containsExactly(span("f", 0, 6));
    assertThat(lake.ledger("q").positions()).containsExactly(span("f", 0, 3));
    assertThat(stored(lake)).hasSize(9);
  }

  @Test
  void filesThatAreGoneAreNotRecorded() throws IOException {
    Delivery delivery = delivery(lake, "p", span("f", 0, 3));
    Files.delete(filesIn("warehouse/events/b/data").get(0));

    assertThatThrownBy(() -> lake.ledger("p").commit(delivery))
        .hasMessageContaining("was deleted before it was committed");
    assertThat(positions()).isEmpty();
  }

  @Test
  void filesOfADroppedTableAreNotRecorded() {
    Delivery delivery = delivery(lake, "p", span("f", 0, 3));
    lake.catalog().dropTable(TableIdentifier.parse("events.b"), false);
    commit(span("g", 0, 3));

    assertThatThrownBy(() -> lake.ledger("p").commit(delivery))
        .hasMessageContaining("events.b was dropped or renamed");
    assertThat(positions()).containsExactly(span("g", 0, 3));
  }

  @Test
  void aDroppedLogIsNoticedBeforeAnythingIsLoadedAgain() {
    commit(span("f", 0, 3));
    lake.catalog().dropTable(IngestLog.NAME, false);

    assertThatThrownBy(() -> commit(span("f", 0, 3)))
        .hasMessageContaining("sluice.ingest_log was dropped or restored");
    assertThat(stored(lake)).hasSize(3);
  }

  @Test
  void aNewerLedgerIsRefused() {
    commit(span("f", 0, 3));
    Rows.table(lake, "sluice.ingest_log")
        .updateProperties()
        .set("sluice.ledger.format", "2")
        .commit();

    assertThatThrownBy(this::positions).hasMessageContainingAll("format 2", "Upgrade Sluice");
  }

  @Test
  void aCommitDoesNotWriteOutEveryLoadedFile() throws IOException {
    Span[] many =
        IntStream.range(0, 100_000).mapToObj(i -> span("f" + i, 0, 0)).toArray(Span[]::new);
    commit(many);
    List<Path> base = filesIn("warehouse/_sluice/ledger");
    base = base.stream().filter(file -> file.toString().contains("positions")).toList();
    commit(span("f7", 0, 3));

    assertThat(filesIn("warehouse/_sluice/ledger"))
        .hasSize(2)
        .containsAll(base)
        .anyMatch(file -> file.toFile().length() < 5000);
    assertThat(positions()).hasSize(100_000).contains(span("f7", 0, 3));

    commit(IntStream.range(0, 1000).mapToObj(i -> span("g" + i, 0, 0)).toArray(Span[]::new));
    assertThat(filesIn("warehouse/_sluice/ledger")).hasSize(2).doesNotContainAnyElementsOf(base);
    assertThat(positions()).hasSize(101_000).contains(span("f7", 0, 3));
  }

  @Test
  void historyStaysBounded() throws IOException {
    commit(span("f", 0, 1));
    Table log = Rows.table(lake, "sluice.ingest_log");
    log.updateProperties().set("history.expire.min-snapshots-to-keep", "2").commit();
    for (int at = 1; at < 60; at++) {
      commit(new Span("f", 0, 1, 1, 0, "note " + at));
    }

    log.refresh();
    assertThat(log.snapshots()).hasSizeLessThan(55);
    assertThat(filesIn("warehouse/sluice/ingest_log/metadata")).hasSizeLessThan(80);
    assertThat(filesIn("warehouse/_sluice/ledger")).hasSize(1);
    assertThat(logged(lake, "read")).isEqualTo(1);
  }

  private boolean commit(Span... spans) {
    return lake.ledger("p").commit(delivery(lake, "p", spans));
  }

  private List<Span> positions() {
    return lake.ledger("p").positions();
  }

  private List<Path> filesIn(String subfolder) throws IOException {
    try (Stream<Path> all = Files.walk(folder.resolve(subfolder))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
