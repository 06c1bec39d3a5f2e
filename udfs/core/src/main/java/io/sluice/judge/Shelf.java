package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.columns.SystemColumns;
import io.sluice.events.Tally;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one version that have not been handed on yet, and their counts. */
final class Shelf {
  /** About what an empty leaf takes, with its place. */
  private static final int LEAF_BYTES = 160;

  final String label;
  final byte[] version;
  final Tally.Key key;
  long conforms;
  long cast;
  long flagged;
  long unfilled;

  private Destination destination;
  private @Nullable RowBatch consistent;
  private @Nullable RowBatch inconsistent;

  Shelf(String version, Tally.Key key, Destination destination) {
    this.version = version.getBytes(UTF_8);
    this.label = version;
    this.key = key;
    this.destination = destination;
  }

  /** For a version that is not registered, whose rows have none of the subject's own columns. */
  static Shelf unknown(String subject, String version, Destination table) {
    return new Shelf(
        version,
        new Tally.Key(subject, null),
        new Destination(
            table.namespace(),
            table.table(),
            table.tableColumns(),
            SystemColumns.ALL,
            table.partitionBy()));
  }

  boolean isEmpty() {
    return conforms + cast + flagged == 0;
  }

  /** Follows a change of the table; only while the shelf is empty. */
  void moveTo(Destination newDestination) {
    if (!newDestination.equals(destination)) {
      destination = newDestination;
      release();
    }
  }

  RowBatch batch(boolean isConsistent) {
    RowBatch batch = isConsistent ? consistent : inconsistent;
    if (batch == null) {
      batch = new RowBatch(destination);
      consistent = isConsistent ? batch : consistent;
      inconsistent = isConsistent ? inconsistent : batch;
    }
    return batch;
  }

  /** Hands the rows on and adds the counts to a tally. */
  void empty(Consumer<RowBatch> rows, Tally tally) {
    for (RowBatch batch : new RowBatch[] {consistent, inconsistent}) {
      if (batch != null && batch.rows() > 0) {
        SystemWriter.complete(batch);
        rows.accept(batch);
        batch.clear();
      }
    }
    tally.add(key, new Tally.Counts(conforms, cast, flagged, 0, 0, unfilled));
    conforms = 0;
    cast = 0;
    flagged = 0;
    unfilled = 0;
  }

  /** The memory that the shelf keeps for the next rows. */
  long capacity() {
    return capacity(consistent) + capacity(inconsistent);
  }

  void release() {
    consistent = null;
    inconsistent = null;
  }

  private static long capacity(@Nullable RowBatch batch) {
    return batch == null ? 0 : batch.capacity() + (long) LEAF_BYTES * batch.leafCount();
  }
}
