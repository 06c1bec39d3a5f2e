package io.sluice.lake;

import static io.sluice.lake.Loads.column;
import static io.sluice.lake.Loads.destination;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.errors.Failure;
import io.sluice.rows.Destination;
import io.sluice.settings.CastSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest extends WithLake {
  private static final Column ID = column("id", Scalar.LONG);
  private static final Column TS = column("ts", Scalar.TIMESTAMP);

  @Test
  void aTableIsPartitionedByVersionAndFlagAndDocumentsChangedNames() {
    Column renamed = new Column("plus_1", Scalar.LONG, "+1", false, CastSettings.NONE);
    Table table = lake.ensure(destination("t", List.of(ID, renamed)));

    assertThat(TableUtil.formatVersion(table)).isEqualTo(2);
    assertThat(partitionFields(table)).containsExactly("schema_version", "schema_consistent");
    assertThat(table.schema().findField("plus_1").doc()).isEqualTo("+1");
    assertThat(table.schema().findField("id").doc()).isNull();
  }

  @Test
  void columnsAreAddedAtEveryDepthAndOlderRowsStillLoad() {
    Destination first = destination("t", nested(new Struct(List.of(ID))));
    Destination second = destination("t", nested(new Struct(List.of(TS, ID))));
    List<Object> narrow = List.of(1L);
    List<Object> wide = List.of(Instant.EPOCH, 2L);
    List<Object> widened = Arrays.asList(null, 1L);
    Loads.commit(lake, first, 0, List.of(thrice(narrow)));
    Loads.commit(lake, second, 1, List.of(thrice(wide)));
    Loads.commit(lake, first, 2, List.of(thrice(narrow)));

    assertThat(Rows.of(lake, "events.t"))
        .map(row -> Rows.values(row, second.columns().subList(0, 3)))
        .containsExactlyInAnyOrder(thrice(widened), thrice(wide), thrice(widened));
    assertThat(Rows.table(lake, "events.t").schemas()).hasSize(2);
  }

  @Test
  void writersThatRaceToCreateAndEvolveAllSucceed(@TempDir Path fresh) {
    IntStream.range(0, 6)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> {
                      try (Lake own = Lake.open(fresh.toString(), Map.of())) {
                        own.ensure(destination("t", List.of(column("c" + i, Scalar.LONG))));
                      }
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    try (Lake after = Lake.open(fresh.toString(), Map.of())) {
      assertThat(Rows.table(after, "events.t").schema().columns())
          .map(Types.NestedField::name)
          .contains("c0", "c1", "c2", "c3", "c4", "c5");
    }
  }

  @Test
  void systemColumnsHaveMetricsHoweverWideTheTable() {
    List<Column> wide =
        IntStream.range(0, 150).mapToObj(i -> column("c" + i, Scalar.LONG)).toList();
    Loads.commit(lake, destination("t", wide), 0, List.of(Collections.nCopies(150, 1L)));

    Table table = Rows.table(lake, "events.t");
    DataFile file = Rows.files(table).get(0);
    for (String name : List.of("c0", "_source", "_offset", "_ingested_at", "_schema_revision")) {
      assertThat(file.lowerBounds()).containsKey(table.schema().findField(name).fieldId());
    }
    assertThat(file.nullValueCounts()).containsKey(table.schema().findField("_extra").fieldId());
  }

  @Test
  void partitionByEvolvesTheSpecAndEachVersionKeepsItsOwn() {
    List<Column> columns = List.of(TS, column("ts_day", Scalar.STRING));
    Destination daily = destination("t", columns, "day(ts)", "truncate(1, ts_day)");
    Destination hourly = destination("t", columns, "hour(ts)");
    List<List<Object>> rows =
        List.of(
            List.of(Instant.parse("2024-01-01T10:00:00Z"), "ab"),
            List.of(Instant.parse("2024-01-02T10:00:00Z"), "ab"),
            List.of(Instant.parse("2024-01-01T11:00:00Z"), "ac"));
    Loads.commit(lake, daily, 0, rows);
    Loads.commit(lake, hourly, 3, rows);
    Loads.commit(lake, daily, 6, rows);

    Table table = Rows.table(lake, "events.t");
    assertThat(partitionFields(table)).endsWith("schema_consistent", "ts_hour");
    assertThat(Rows.files(table))
        .map(file -> table.specs().get(file.specId()).partitionToPath(file.partition()))
        .map(path -> path.replace("schema_version=1/schema_consistent=true/", ""))
        .hasSize(2 + 3 + 2)
        .contains("ts_day_=2024-01-01/ts_day_truncate_1=a", "ts_hour=2024-01-01-11");
    assertThat(Rows.of(lake, "events.t")).hasSize(9);

    try (Lake nextRun = Lake.open(folder.toString(), Map.of())) {
      assertThat(partitionFields(nextRun.ensure(daily))).endsWith("ts_day_", "ts_day_truncate_1");
    }
  }

  @Test
  void noPartitionValueCanBreakAPath() {
    Column inner = column("größe", Scalar.STRING);
    List<Column> columns = List.of(column("s", new Struct(List.of(ID, inner))));
    List<List<?>> rows = new ArrayList<>();
    for (String value : Arrays.asList("../../x", "a/b c%20?#", "", "\0", "é".repeat(5000), null)) {
      rows.add(List.of(Arrays.asList(1L, value)));
    }
    rows.add(Arrays.asList((Object) null));
    Loads.commit(lake, destination("t", columns, "s.größe"), 0, rows);

    assertThat(Rows.of(lake, "events.t"))
        .<List<?>>map(row -> Rows.values(row, columns))
        .containsExactlyInAnyOrderElementsOf(rows);
    assertThat(Rows.files(Rows.table(lake, "events.t")))
        .hasSize(6)
        .allMatch(
            file ->
                Path.of(file.location())
                    .normalize()
                    .startsWith(folder + "/warehouse/events/t/data"));
  }

  @Test
  void aColumnChangedByHandStopsTheWriteAndSaysHowToGoOn() {
    Table table = lake.ensure(destination("t", List.of(ID)));
    table.updateSchema().deleteColumn("id").addColumn("id", Types.StringType.get()).commit();
    assertThatThrownBy(() -> lake.ensure(destination("t", List.of(ID))))
        .isExactlyInstanceOf(Failure.class)
        .hasMessageContainingAll("events.t", "'id' is string, not long", "rename it");

    table.updateSchema().renameColumn("id", "theirs").commit();
    Loads.commit(lake, destination("t", List.of(ID)), 0, List.of(List.of(7L)));
    assertThat(Rows.column(lake, "events.t", "id")).containsExactly(7L);

    table.refresh();
    table.updateSchema().allowIncompatibleChanges().requireColumn("theirs").commit();
    assertThatThrownBy(() -> lake.ensure(destination("t", List.of(ID))))
        .hasMessageContaining("'theirs' is required");
  }

  private static List<Column> nested(Struct struct) {
    return List.of(
        column("s", struct), column("l", new ListOf(struct)), column("m", new MapOf(struct)));
  }

  private static List<Object> thrice(List<Object> struct) {
    return List.of(struct, List.of(struct), Map.of("k", struct));
  }

  private static List<String> partitionFields(Table table) {
    return table.spec().fields().stream().map(PartitionField::name).toList();
  }
}
