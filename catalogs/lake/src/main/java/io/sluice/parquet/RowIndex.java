package io.sluice.parquet;

import io.sluice.rows.Leaf;
import io.sluice.rows.RowBatch;
import org.jspecify.annotations.Nullable;

/** Where each row of a batch starts in each leaf, so that rows can be dealt out to files. */
public final class RowIndex {
  private final RowBatch batch;
  private final @Nullable Starts[] starts;

  /** For each row, and for the end: how many entries, values and value bytes come before it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Starts(int[] entries, int[] values, int[] bytes) {}

  /** Good until the batch changes. */
  public RowIndex(RowBatch batch) {
    this.batch = batch;
    this.starts = new Starts[batch.leafCount()];
  }

  /** Whether a leaf outside any list has the same value in every row, or in none a value. */
  public static boolean isConstant(Leaf leaf) {
    return leaf.valueCount() == 0
        || (leaf.valueCount() == leaf.entries()
            && Plain.repeats(
                leaf.values(),
                leaf.valueBytes(),
                Plain.of(leaf.place().type()).size(leaf.values(), 0)));
  }

  RowBatch batch() {
    return batch;
  }

  /** Copies one leaf's part of some rows, given in ascending order. */
  void copy(int leafIndex, int[] rows, ColumnChunk chunk) {
    Leaf leaf = batch.leaf(leafIndex);
    Starts at = starts[leafIndex];
    if (at == null) {
      at = index(leaf);
      starts[leafIndex] = at;
    }
    int i = 0;
    while (i < rows.length) {
      int from = rows[i++];
      int to = from + 1;
      for (; i < rows.length && rows[i] == to; i++) {
        to++;
      }
      int present = at.values[to] - at.values[from];
      chunk.append(
          leaf, to - from, at.entries[from], at.entries[to], present, at.bytes[from], at.bytes[to]);
    }
  }

  private Starts index(Leaf leaf) {
    int size = batch.rows() + 1;
    Starts at = new Starts(new int[size], new int[size], new int[size]);
    Plain plain = Plain.of(leaf.place().type());
    byte present = (byte) leaf.place().definition();
    int row = 0;
    int values = 0;
    int bytes = 0;
    for (int entry = 0; entry < leaf.entries(); entry++) {
      if (leaf.repetitions()[entry] == 0) {
        row++;
      }
      if (leaf.definitions()[entry] == present) {
        values++;
        bytes += plain.size(leaf.values(), bytes);
      }
      at.entries[row] = entry + 1;
      at.values[row] = values;
      at.bytes[row] = bytes;
    }
    return at;
  }
}
