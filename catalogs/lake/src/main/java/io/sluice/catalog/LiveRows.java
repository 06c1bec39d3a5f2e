package io.sluice.catalog;

import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.Parquet;

/** Reads one data file with Iceberg's own reader, less the rows that other engines have deleted. */
public final class LiveRows {
  private LiveRows() {}

  public static CloseableIterable<Record> read(Table table, FileScanTask task, Schema columns) {
    GenericDeleteFilter deletes =
        new GenericDeleteFilter(table.io(), task, table.schema(), columns);
    Schema needed = deletes.requiredSchema();
    return deletes.filter(
        Parquet.read(table.io().newInputFile(task.file()))
            .project(needed)
            .createReaderFunc(file -> GenericParquetReaders.buildReader(needed, file))
            .build());
  }
}
