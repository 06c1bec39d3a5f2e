package io.sluice.parquet;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Joins files by copying their row groups as they are, which is many times quicker than decoding
 * and encoding their rows.
 */
public record Splice(List<InputFile> inputs, MessageType schema, long rows) {
  /** Smaller row groups compress badly and are slow to scan, so they are worth rewriting. */
  private static final long GROUP_BYTES = 1 << 20;

  /**
   * Empty unless the files have one schema, with no column that their table has dropped, and row
   * groups that have their bounds and are large enough on average.
   */
  public static Optional<Splice> of(List<InputFile> inputs, Schema table) throws IOException {
    long groupsAllowed = inputs.stream().mapToLong(InputFile::getLength).sum() / GROUP_BYTES;
    if (inputs.size() > groupsAllowed) {
      return Optional.empty();
    }
    Set<MessageType> schemas = new HashSet<>();
    long rows = 0;
    for (InputFile input : inputs) {
      try (ParquetFileReader file = StoredFile.open(input)) {
        if (file.getRowGroups().stream()
            .flatMap(group -> group.getColumns().stream())
            .anyMatch(Splice::lacksBounds)) {
          return Optional.empty();
        }
        schemas.add(file.getFileMetaData().getSchema());
        rows += file.getRecordCount();
        groupsAllowed -= file.getRowGroups().size();
      }
    }
    MessageType schema = schemas.iterator().next();
    return groupsAllowed >= 0 && schemas.size() == 1 && isKept(schema, table)
        ? Optional.of(new Splice(inputs, schema, rows))
        : Optional.empty();
  }

  /** A NaN leaves a chunk with counts and no bounds, which Iceberg takes for one of nulls alone. */
  private static boolean lacksBounds(ColumnChunkMetaData chunk) {
    Statistics<?> statistics = chunk.getStatistics();
    return !statistics.isEmpty()
        && !statistics.hasNonNullValue()
        && statistics.getNumNulls() < chunk.getValueCount();
  }

  private static boolean isKept(Type field, Schema table) {
    return (field.getId() == null || table.findField(field.getId().intValue()) != null)
        && (field.isPrimitive()
            || field.asGroupType().getFields().stream().allMatch(inner -> isKept(inner, table)));
  }

  /** Writes the joined file, and completes its entry for a manifest. */
  public DataFile write(OutputFile output, DataFiles.Builder entry, MetricsConfig metrics)
      throws IOException {
    try (ParquetFile joined = new ParquetFile(output.createOrOverwrite(), schema)) {
      for (InputFile input : inputs) {
        joined.copy(input);
      }
      return joined.finish(entry.withPath(output.location()), metrics);
    }
  }
}
