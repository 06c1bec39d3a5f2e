package io.sluice.lake;

import io.sluice.catalog.FileNames;
import io.sluice.catalog.FileSchemas;
import io.sluice.catalog.LiveRows;
import java.io.IOException;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;

/**
 * Copies a data file without some of its rows. It uses Iceberg's own reader and writer, so that it
 * keeps columns that were added by hand and honours other engines' deletes.
 */
record FileRewrite(Table table, FileScanTask task, RowFilter unwanted) {

  /** How many of the file's live rows are of each kind. */
  record Census(long wanted, long unwanted) {}

  /** Reads only the columns that the filter names. */
  Census census() throws IOException {
    long all = 0;
    long selected = 0;
    try (CloseableIterable<Record> rows = read(table.schema().select(unwanted.values().keySet()))) {
      for (Record row : rows) {
        all++;
        selected += unwanted.selects(row) ? 1 : 0;
      }
    }
    return new Census(all - selected, selected);
  }

  DataFile writeWanted() throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(FileNames.newOutput(table, task.spec(), task.partition()))
            .forTable(table)
            .schema(FileSchemas.distinct(table.schema()))
            .withSpec(task.spec())
            .withPartition(task.partition())
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer;
        CloseableIterable<Record> rows = read(table.schema())) {
      for (Record row : rows) {
        if (!unwanted.selects(row)) {
          writer.write(row);
        }
      }
    }
    return writer.toDataFile();
  }

  private CloseableIterable<Record> read(Schema columns) {
    return LiveRows.read(table, task, columns);
  }
}
