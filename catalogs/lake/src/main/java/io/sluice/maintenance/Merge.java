package io.sluice.maintenance;

import static org.apache.iceberg.TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT;
import static org.apache.iceberg.TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT;
import static org.apache.iceberg.TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES;

import io.sluice.catalog.FileNames;
import io.sluice.catalog.FileSchemas;
import io.sluice.errors.Failure;
import io.sluice.parquet.Splice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.parquet.InternalReader;
import org.apache.iceberg.data.parquet.InternalWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;

/** Files of one partition that are to become one. Memory holds a row group of each side. */
record Merge(List<DataFile> files) {
  private static final int GROUP_BYTES = 32 << 20;

  /** An event may take many megabytes, so the writer has to look at its size often. */
  private static final int ROWS_BETWEEN_CHECKS = 8;

  long bytes() {
    return files.stream().mapToLong(DataFile::fileSizeInBytes).sum();
  }

  /** Copies the rows into a new file. If it is stopped or fails, it leaves none. */
  Optional<DataFile> write(Table table, BooleanSupplier stopped) throws IOException {
    DataFile first = files.get(0);
    PartitionSpec spec = Objects.requireNonNull(table.specs().get(first.specId()));
    OutputFile output = FileNames.newOutput(table, spec, first.partition());
    Optional<DataFile> merged = Optional.empty();
    try {
      Optional<Splice> splice =
          Splice.of(files.stream().map(table.io()::newInputFile).toList(), table.schema());
      // A file with other rows than its table says is found, and named, by rewriting.
      if (splice.filter(all -> all.rows() == SmallFiles.rows(files)).isPresent()) {
        DataFiles.Builder entry = DataFiles.builder(spec).withPartition(first.partition());
        merged = Optional.of(splice.get().write(output, entry, MetricsConfig.forTable(table)));
      } else {
        merged = rewrite(table, spec, output, stopped);
      }
      return merged;
    } finally {
      if (merged.isEmpty()) {
        table.io().deleteFile(output);
      }
    }
  }

  private Optional<DataFile> rewrite(
      Table table, PartitionSpec spec, OutputFile output, BooleanSupplier stopped)
      throws IOException {
    DataWriter<StructLike> writer =
        Parquet.writeData(output)
            .forTable(table)
            .schema(FileSchemas.distinct(table.schema()))
            .withSpec(spec)
            .withPartition(files.get(0).partition())
            .set(PARQUET_ROW_GROUP_SIZE_BYTES, Integer.toString(GROUP_BYTES))
            .set(PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, Integer.toString(ROWS_BETWEEN_CHECKS))
            .set(PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT, Integer.toString(ROWS_BETWEEN_CHECKS))
            .createWriterFunc(InternalWriter::createWriter)
            .build();
    try (writer) {
      for (DataFile file : files) {
        if (stopped.getAsBoolean()) {
          return Optional.empty();
        }
        copy(table, file, writer);
      }
    }
    return Optional.of(writer.toDataFile());
  }

  private static void copy(Table table, DataFile file, DataWriter<StructLike> writer)
      throws IOException {
    Schema schema = table.schema();
    long copied = 0;
    try (CloseableIterable<StructLike> rows =
        Parquet.read(table.io().newInputFile(file))
            .project(schema)
            .createReaderFunc(type -> InternalReader.create(schema, type))
            .build()) {
      for (StructLike row : rows) {
        writer.write(row);
        copied++;
      }
    }
    if (copied != file.recordCount()) {
      throw new Failure(
          "%s has %d rows, and its table says %d. Restore the file from a backup."
              .formatted(file.location(), copied, file.recordCount()));
    }
  }
}
