package io.sluice.maintenance;

import io.sluice.catalog.GuardedOperations;
import io.sluice.errors.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.BinPacking;

/** Carries out merges, and counts those that were committed. */
final class Compaction {
  /** About the most work that a conflict or a kill can waste. */
  private static final long BYTES_PER_COMMIT = 256 << 20;

  /** What a merge weighs at least, which bounds the files that a commit adds. */
  private static final long LEAST_WEIGHT = 256 << 10;

  private final BooleanSupplier stopped;
  private int merged;
  private int written;

  Compaction(BooleanSupplier stopped) {
    this.stopped = stopped;
  }

  /**
   * Takes the table as it was when the merges were planned. If others have since removed one of
   * their files or deleted from it, this throws, and the work can be planned again.
   */
  void run(Table table, List<Merge> merges) throws IOException {
    long planned = table.currentSnapshot().snapshotId();
    for (List<Merge> batch :
        new BinPacking.ListPacker<Merge>(BYTES_PER_COMMIT, 1, false)
            .pack(merges, merge -> Math.max(LEAST_WEIGHT, merge.bytes()))) {
      List<DataFile> copies = write(table, batch);
      if (copies.isEmpty()) {
        return;
      }
      List<DataFile> originals = batch.stream().flatMap(merge -> merge.files().stream()).toList();
      commit(table, planned, originals, copies);
      merged += originals.size();
      written += copies.size();
    }
  }

  int merged() {
    return merged;
  }

  int written() {
    return written;
  }

  /** A file for each merge, or none at all. */
  private List<DataFile> write(Table table, List<Merge> batch) throws IOException {
    List<DataFile> copies = new ArrayList<>();
    try {
      for (int i = 0; i < batch.size() && !stopped.getAsBoolean(); i++) {
        batch.get(i).write(table, stopped).ifPresent(copies::add);
      }
    } catch (NotFoundException gone) {
      throw explain(table, batch, gone);
    } finally {
      if (copies.size() < batch.size()) {
        copies.forEach(copy -> table.io().deleteFile(copy.location()));
        copies.clear();
      }
    }
    return copies;
  }

  /**
   * A file that others have replaced and expired is a conflict. One that is still named is lost.
   */
  private static RuntimeException explain(Table table, List<Merge> batch, NotFoundException gone)
      throws IOException {
    Set<String> missing =
        batch.stream()
            .flatMap(merge -> merge.files().stream())
            .map(DataFile::location)
            .filter(file -> !table.io().newInputFile(file).exists())
            .collect(Collectors.toSet());
    table.refresh();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        if (missing.contains(task.file().location())) {
          return new Failure(
              "%s is missing. Restore it from a backup; 'sluice status --audit' lists all such files."
                  .formatted(task.file().location()));
        }
      }
    }
    return gone;
  }

  /**
   * Iceberg's own cleaning is held back until the outcome is certain. A try that landed can look
   * like a conflict, if the catalog's client repeated it over a broken connection.
   */
  private static void commit(
      Table table, long planned, List<DataFile> originals, List<DataFile> copies)
      throws IOException {
    Queue<String> unused = new ConcurrentLinkedQueue<>();
    try {
      GuardedOperations.commit(
          table,
          properties -> true,
          Map.of(),
          guarded -> {
            RewriteFiles rewrite =
                guarded.newRewrite().validateFromSnapshot(planned).deleteWith(unused::add);
            originals.forEach(rewrite::deleteFile);
            copies.forEach(rewrite::addFile);
            rewrite.commit();
          });
    } catch (ValidationException | CommitFailedException conflict) {
      table.refresh();
      List<String> locations = copies.stream().map(DataFile::location).toList();
      Collection<String> unnamed = Orphans.unnamed(table, locations);
      if (unnamed.size() == locations.size()) {
        unnamed.forEach(table.io()::deleteFile);
        unused.forEach(table.io()::deleteFile);
      }
      throw conflict;
    }
    unused.forEach(table.io()::deleteFile);
  }
}
