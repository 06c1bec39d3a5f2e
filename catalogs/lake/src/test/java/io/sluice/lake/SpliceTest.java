package io.sluice.lake;

import static io.sluice.lake.Loads.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.catalog.FileNames;
import io.sluice.columns.Column;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.parquet.PickedRows;
import io.sluice.settings.MaintenanceSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Merges of files whose row groups are large enough to be copied as they are. */
class SpliceTest {
  private static final int ROWS = 60_000;
  private static final List<Column> OWN =
      List.of(column("n", Scalar.LONG), column("text", Scalar.STRING), column("x", Scalar.LONG));

  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void open() {
    lake = Lake.open(folder.toString(), Map.of());
    load(0, OWN);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void keepsRowsMetricsAndPageIndexes() throws IOException {
    load(ROWS, OWN);

    DataFile file = merged();

    Table table = Rows.table(lake, "events.t");
    int n = table.schema().findField("n").fieldId();
    assertThat(file.splitOffsets()).hasSize(2);
    assertThat(file.recordCount()).isEqualTo(2 * ROWS);
    assertThat(file.fileSizeInBytes()).isEqualTo(Path.of(file.location()).toFile().length());
    assertThat(file.upperBounds().get(n))
        .isEqualTo(Conversions.toByteBuffer(Types.LongType.get(), 2L * ROWS - 1));
    BitSet positions = new BitSet();
    positions.set(2 * ROWS - 5);
    try (PickedRows picked =
        new PickedRows(table.io().newInputFile(file), table.schema().select("text"), positions)) {
      assertThat(picked.iterator().next().getField("text")).isEqualTo(text(2 * ROWS - 5));
    }
  }

  @Test
  void filesOfDifferentSchemasAreRewritten() {
    load(ROWS, OWN.subList(0, 2));

    assertThat(merged().splitOffsets()).hasSize(1);
  }

  @Test
  void aDroppedColumnIsNotCopied() {
    load(ROWS, OWN);
    Table table = Rows.table(lake, "events.t");
    int dropped = table.schema().findField("x").fieldId();
    table.updateSchema().deleteColumn("x").commit();

    assertThat(merged().columnSizes()).isNotEmpty().doesNotContainKey(dropped);
  }

  @Test
  void boundsCoverARowGroupWhereAnotherWriterPutANan() throws IOException {
    Table table = Rows.table(lake, "events.t");
    table.updateSchema().addColumn("ratio", Types.DoubleType.get()).commit();
    DataFile loaded = Rows.files(table).get(0);
    List<Record> rows = Rows.of(lake, "events.t");
    OverwriteFiles overwrite = table.newOverwrite().deleteFile(loaded);
    for (int part = 0; part < 2; part++) {
      DataWriter<Record> writer =
          Parquet.writeData(FileNames.newOutput(table, table.spec(), loaded.partition()))
              .forTable(table)
              .withPartition(loaded.partition())
              .createWriterFunc(GenericParquetWriter::create)
              .build();
      try (writer) {
        for (int i = 0; i < ROWS; i++) {
          long n = (long) part * ROWS + i;
          writer.write(
              rows.get(i).copy("n", n, "text", text(n), "ratio", n == 0 ? Double.NaN : part));
        }
      }
      overwrite.addFile(writer.toDataFile());
    }
    overwrite.commit();

    DataFile file = merged();

    Expression inFirstPart = Expressions.equal("ratio", 0.0);
    assertThat(new InclusiveMetricsEvaluator(table.schema(), inFirstPart).eval(file)).isTrue();
  }

  private void load(long from, List<Column> columns) {
    Loads.commit(
        lake,
        Loads.destination("t", columns),
        from,
        LongStream.range(from, from + ROWS)
            .mapToObj(n -> List.<Object>of(n, text(n), n % 7).subList(0, columns.size()))
            .toList());
  }

  private static String text(long n) {
    return UUID.nameUUIDFromBytes(new byte[] {(byte) n, (byte) (n >> 8), (byte) (n >> 16)}) + "";
  }

  private DataFile merged() {
    MaintenanceTest.maintain(lake, MaintenanceSettings.DEFAULT);
    List<Long> numbers = new ArrayList<>();
    for (Record row : Rows.of(lake, "events.t")) {
      numbers.add((Long) row.getField("n"));
      assertThat(row.getField("text")).isEqualTo(text((Long) row.getField("n")));
    }
    assertThat(numbers).isEqualTo(LongStream.range(0, 2 * ROWS).boxed().toList());
    List<DataFile> files = Rows.files(Rows.table(lake, "events.t"));
    assertThat(files).hasSize(1);
    return files.get(0);
  }
}
