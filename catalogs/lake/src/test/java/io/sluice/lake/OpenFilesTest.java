package io.sluice.lake;

import static io.sluice.lake.Loads.column;
import static io.sluice.lake.Loads.destination;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;

class OpenFilesTest extends WithLake {
  private static final Destination BLOBS = destination("t", List.of(column("b", Scalar.BINARY)));

  private final Random random = new Random(1);

  @Test
  void theLargestFileGivesWayToTheBudget() {
    try (OpenFiles files = new OpenFiles(lake, 100_000)) {
      for (int round = 0; round < 50; round++) {
        files.write(blob(10), 0);
        files.write(blob(10_000), 1);
        assertThat(files.memory()).isLessThanOrEqualTo(100_000);
      }

      assertThat(finish(files))
          .map(DataFile::recordCount)
          .containsOnlyOnce(50L)
          .hasSizeGreaterThan(5);
      assertThat(files.memory()).isZero();
    }
  }

  @Test
  void largeFilesGoOnInRowGroupsWithFewOpenAtOnce() throws IOException {
    int clusters = OpenFiles.MAX_DESCRIPTORS + 3;
    try (OpenFiles files = new OpenFiles(lake, 1 << 20)) {
      for (int cluster = 0; cluster < clusters; cluster++) {
        files.write(blob(4 << 20), cluster);
      }
      files.write(blob(4 << 20), 0);
      assertThat(parquetFiles().stream().filter(file -> !isFinished(file)))
          .hasSizeBetween(1, OpenFiles.MAX_DESCRIPTORS);

      List<DataFile> written = finish(files);
      assertThat(written).hasSize(clusters).anyMatch(file -> file.splitOffsets().size() == 2);
      DataFile twice = written.stream().filter(file -> file.recordCount() == 2).findAny().get();
      Rows.table(lake, "events.t").newAppend().appendFile(twice).commit();
      assertThat(Rows.column(lake, "events.t", "b"))
          .map(bytes -> ((ByteBuffer) bytes).remaining())
          .containsExactly(4 << 20, 4 << 20);
    }
  }

  @Test
  void closingDeletesWhatIsHalfWritten() throws IOException {
    try (OpenFiles files = new OpenFiles(lake, 1 << 20)) {
      files.write(blob(4 << 20), 0);
      assertThat(parquetFiles()).hasSize(1);
    }
    assertThat(parquetFiles()).isEmpty();
  }

  @Test
  void columnsWithNoValuesTakeAFewBytesEach() {
    List<Column> wide =
        IntStream.range(0, 1000).mapToObj(i -> column("c" + i, Scalar.LONG)).toList();
    RowBatch batch = new RowBatch(destination("t", wide));
    batch.addRow(Loads.row(Collections.nCopies(1000, null), "s", 0));
    try (OpenFiles files = new OpenFiles(lake, 1 << 20)) {
      files.write(batch, 0);
      assertThat(files.memory()).isLessThan(10_000);
    }
  }

  @Test
  void equalDestinationsShareAFile() {
    try (OpenFiles files = new OpenFiles(lake, 1 << 20)) {
      for (int i = 0; i < 3; i++) {
        RowBatch batch = new RowBatch(destination("t", List.of(column("n", Scalar.LONG))));
        batch.addRow(Loads.row(List.of(1L), "s", i));
        files.write(batch, 0);
      }
      assertThat(finish(files)).map(DataFile::recordCount).containsExactly(3L);
    }
  }

  @Test
  void aDictionaryThatFillsUpGivesWayToPlainPagesAndFilesAreNoLargerThanIcebergs()
      throws IOException {
    List<Column> columns =
        List.of(
            column("text", Scalar.STRING),
            column("few", Scalar.LONG),
            column("flag", Scalar.BOOLEAN));
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < 120_000; row++) {
      String text = row < 30_000 ? "same " + row % 9 : "https://example.com/" + random.nextLong();
      rows.add(List.of(text, (long) random.nextInt(50), random.nextInt(10) == 0));
    }
    Destination destination = destination("t", columns);
    try (OpenFiles files = new OpenFiles(lake, Loads.BUDGET)) {
      RowBatch batch = new RowBatch(destination);
      for (int row = 0; row < rows.size(); row++) {
        batch.addRow(Loads.row(rows.get(row), "s", row));
        if (batch.rows() == 1000) {
          files.write(batch, 0);
          batch.clear();
        }
      }
      DataFile file = finish(files).get(0);
      Rows.table(lake, "events.t").newAppend().appendFile(file).commit();
    }

    assertThat(Rows.of(lake, "events.t").stream().map(row -> Rows.values(row, columns)).toList())
        .isEqualTo(rows);
    Table table = Rows.table(lake, "events.t");
    FileScanTask ours = Rows.list(table.newScan().planFiles()).get(0);
    DataFile stock = new FileRewrite(table, ours, RowFilter.where("text", List.of())).writeWanted();
    assertThat(ours.file().fileSizeInBytes()).isLessThan(stock.fileSizeInBytes() * 11 / 10);
  }

  private RowBatch blob(int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    RowBatch batch = new RowBatch(BLOBS);
    batch.addRow(Loads.row(List.of(bytes), "s", 0));
    return batch;
  }

  private List<DataFile> finish(OpenFiles files) {
    return TableFiles.merge(files.finish()).get(0).dataFiles(Rows.table(lake, "events.t"));
  }

  private List<Path> parquetFiles() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".parquet")).toList();
    }
  }

  private static boolean isFinished(Path file) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      return bytes.getInt(0) == bytes.getInt(bytes.limit() - Integer.BYTES);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
