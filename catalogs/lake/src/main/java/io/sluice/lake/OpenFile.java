package io.sluice.lake;

import io.sluice.catalog.FileNames;
import io.sluice.catalog.FileSchemas;
import io.sluice.catalog.Partitions;
import io.sluice.catalog.Tables;
import io.sluice.parquet.ParquetFile;
import io.sluice.parquet.RowGroup;
import io.sluice.rows.Destination;
import java.io.IOException;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.OutputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A data file that has been begun in storage. */
final class OpenFile {
  private final Layout layout;
  private final StructLike partition;
  private final String location;
  private final ParquetFile parquet;

  /** How one destination's rows are stored in its table. */
  record Layout(
      Destination destination,
      Table table,
      Partitions partitions,
      MessageType schema,
      MetricsConfig metrics) {

    static Layout of(Destination destination, Tables.Ready ready) {
      Table table = ready.table();
      return new Layout(
          destination,
          table,
          ready.partitions(),
          FileSchemas.of(table.schema(), destination.columns()),
          MetricsConfig.forTable(table));
    }
  }

  OpenFile(Layout layout, List<@Nullable Object> values) throws IOException {
    this.layout = layout;
    this.partition = layout.partitions.partition(values);
    OutputFile output = FileNames.newOutput(layout.table, layout.partitions.spec(), partition);
    this.location = output.location();
    this.parquet = new ParquetFile(output.createOrOverwrite(), layout.schema);
  }

  void write(RowGroup group) throws IOException {
    parquet.write(group);
  }

  long length() throws IOException {
    return parquet.length();
  }

  TableFiles finish() throws IOException {
    DataFile file =
        parquet.finish(
            DataFiles.builder(layout.partitions.spec()).withPath(location).withPartition(partition),
            layout.metrics);
    return TableFiles.of(Tables.identifier(layout.destination), layout.table, file);
  }

  void abandon() throws IOException {
    try {
      parquet.close();
    } finally {
      layout.table.io().deleteFile(location);
    }
  }
}
