package io.sluice.parquet;

import io.sluice.columns.Column;
import io.sluice.rows.Leaf;
import io.sluice.rows.Place;
import io.sluice.rows.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way to a Parquet file, compressed a page at a time. It needs no file and no field
 * ids until it is written, and a column that has had no value takes five bytes.
 */
public final class RowGroup {
  private final List<Column> columns;
  private final PageEncoder encoder;

  /** Null for a column whose rows all have no value, at the level in {@link #emptyLevels}. */
  private final @Nullable ColumnChunk[] chunks;

  private final byte[] emptyLevels;
  private int rows;
  private long memory;
  private long pageBytes;

  /** An empty group for batches with the same columns as this one. */
  public RowGroup(RowBatch like, PageEncoder encoder) {
    this.columns = like.destination().columns();
    this.encoder = encoder;
    this.chunks = new ColumnChunk[like.leafCount()];
    this.emptyLevels = new byte[like.leafCount()];
    this.memory = 5L * like.leafCount();
  }

  public int rows() {
    return rows;
  }

  /** The heap that the group holds. */
  public long memory() {
    return memory;
  }

  /** About what the group would take in a file, less each column's last page. */
  public long pageBytes() {
    return pageBytes;
  }

  /** Copies all rows of a batch that is not empty. */
  public void append(RowBatch batch) {
    append(
        batch,
        batch.rows(),
        (chunk, i) -> {
          Leaf leaf = batch.leaf(i);
          chunk.append(
              leaf, batch.rows(), 0, leaf.entries(), leaf.valueCount(), 0, leaf.valueBytes());
        });
  }

  /** Copies some rows of a batch, given in ascending order. */
  public void append(RowIndex index, int[] selected) {
    append(index.batch(), selected.length, (chunk, i) -> index.copy(i, selected, chunk));
  }

  private void append(RowBatch batch, int count, ObjIntConsumer<ColumnChunk> copy) {
    for (int i = 0; i < chunks.length; i++) {
      ColumnChunk chunk = chunks[i];
      if (chunk != null) {
        memory -= chunk.memory();
        pageBytes -= chunk.pageBytes();
      } else if (staysEmpty(i, batch)) {
        emptyLevels[i] = batch.leaf(i).definitions()[0];
        continue;
      } else {
        chunk = new ColumnChunk(batch.leaf(i).place(), rows, emptyLevels[i]);
        chunks[i] = chunk;
      }
      copy.accept(chunk, i);
      chunk.endPageIfFull(encoder);
      memory += chunk.memory();
      pageBytes += chunk.pageBytes();
    }
    rows += count;
  }

  private boolean staysEmpty(int column, RowBatch batch) {
    Leaf leaf = batch.leaf(column);
    return leaf.valueCount() == 0
        && leaf.entries() == batch.rows()
        && (rows == 0 || leaf.definitions()[0] == emptyLevels[column])
        && Plain.repeats(leaf.definitions(), leaf.entries(), 1);
  }

  void writeTo(ParquetFileWriter file, List<ColumnDescriptor> descriptors) throws IOException {
    List<Place> places = Place.of(columns).leaves();
    // Where there are no pages to choose from, their indexes would only repeat the footer.
    boolean index = Arrays.stream(chunks).anyMatch(chunk -> chunk != null && !chunk.isOnePage());
    file.startBlock(rows);
    for (int i = 0; i < chunks.length; i++) {
      ColumnChunk chunk = chunks[i];
      if (chunk == null) {
        chunk = new ColumnChunk(places.get(i), rows, emptyLevels[i]);
      }
      chunk.writeTo(file, descriptors.get(i), encoder, index);
    }
    file.endBlock();
  }
}
