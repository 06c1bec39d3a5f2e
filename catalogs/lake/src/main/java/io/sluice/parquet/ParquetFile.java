package io.sluice.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** A Parquet file that takes whole row groups. Headers, indexes and footer are parquet-java's. */
public final class ParquetFile implements Closeable {
  private final PositionOutputStream out;
  private final List<ColumnDescriptor> columns;
  private final ParquetFileWriter writer;

  /** Takes the stream over. The schema's leaves are those of the rows, in the same order. */
  public ParquetFile(PositionOutputStream out, MessageType schema) throws IOException {
    this.out = out;
    this.columns = schema.getColumns();
    this.writer =
        new ParquetFileWriter(
            new Opened(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            /* rowGroupSize= */ 0,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            Bounds.MAX_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    writer.start();
  }

  /** Writes a group, which cannot be used afterwards. */
  public void write(RowGroup group) throws IOException {
    group.writeTo(writer, columns);
  }

  /** Copies the row groups of a file that has this schema, with their page indexes. */
  void copy(InputFile input) throws IOException {
    try (ParquetFileReader file = StoredFile.open(input);
        SeekableInputStream bytes = new StoredFile(input).newStream()) {
      for (BlockMetaData group : file.getRowGroups()) {
        writer.startBlock(group.getRowCount());
        for (int i = 0; i < columns.size(); i++) {
          ColumnChunkMetaData chunk = group.getColumns().get(i);
          writer.appendColumnChunk(
              columns.get(i),
              bytes,
              chunk,
              file.readBloomFilter(chunk),
              file.readColumnIndex(chunk),
              file.readOffsetIndex(chunk));
        }
        writer.endBlock();
      }
    }
  }

  public long length() throws IOException {
    return out.getPos();
  }

  /** Writes the footer and closes the file. */
  public ParquetMetadata finish() throws IOException {
    writer.end(Map.of());
    return writer.getFooter();
  }

  /** Finishes the file, and adds what its footer says to its entry for a manifest. */
  public DataFile finish(DataFiles.Builder entry, MetricsConfig metrics) throws IOException {
    ParquetMetadata footer = finish();
    return entry
        .withFormat(FileFormat.PARQUET)
        .withFileSizeInBytes(length())
        .withMetrics(ParquetUtil.footerMetrics(footer, Stream.empty(), metrics))
        .withSplitOffsets(ParquetUtil.getSplitOffsets(footer))
        .build();
  }

  /** Lets go of the file, finished or not. */
  @Override
  public void close() throws IOException {
    out.close();
  }

  private record Opened(PositionOutputStream out) implements OutputFile {
    @Override
    public org.apache.parquet.io.PositionOutputStream create(long blockSizeHint) {
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() throws IOException {
          return out.getPos();
        }
      };
    }

    @Override
    public org.apache.parquet.io.PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return create(blockSizeHint);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
