package io.sluice.lake;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/**
 * One snapshot that removes some rows and adds files. Rows go by rewriting the files that hold
 * them, so the table needs no delete files.
 */
final class Change {
  private final Table table;
  private final List<DataFile> added;
  private final List<DataFile> removed = new ArrayList<>();
  private long plannedAt;

  private Change(Table table, List<DataFile> added) {
    this.table = table;
    this.added = new ArrayList<>(added);
  }

  /** Writes what remains of the files that hold unwanted rows, and commits nothing. */
  static Change plan(Table table, RowFilter unwanted, List<DataFile> added) {
    Change change = new Change(table, added);
    Snapshot snapshot = table.currentSnapshot();
    if (snapshot != null && !unwanted.selectsNothing()) {
      change.plannedAt = snapshot.snapshotId();
      try {
        change.remove(unwanted);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return change;
  }

  /** Takes named files out of the snapshot that they were found in. */
  static Change swap(Table table, long snapshot, List<DataFile> removed, List<DataFile> added) {
    Change change = new Change(table, added);
    change.plannedAt = snapshot;
    change.removed.addAll(removed);
    return change;
  }

  boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }

  /** Fails if others have meanwhile compacted a file that is to go, or deleted from one. */
  void commit() {
    if (removed.isEmpty()) {
      AppendFiles append = table.newAppend();
      added.forEach(append::appendFile);
      append.commit();
      return;
    }
    OverwriteFiles overwrite =
        table.newOverwrite().validateFromSnapshot(plannedAt).validateNoConflictingDeletes();
    removed.forEach(overwrite::deleteFile);
    added.forEach(overwrite::addFile);
    overwrite.commit();
  }

  private void remove(RowFilter unwanted) throws IOException {
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().filter(unwanted.expression()).planFiles()) {
      for (FileScanTask task : tasks) {
        FileRewrite rewrite = new FileRewrite(table, task, unwanted);
        FileRewrite.Census census = rewrite.census();
        if (census.unwanted() > 0) {
          removed.add(task.file());
          if (census.wanted() > 0) {
            added.add(rewrite.writeWanted());
          }
        }
      }
    }
  }
}
