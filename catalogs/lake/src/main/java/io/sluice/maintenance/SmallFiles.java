package io.sluice.maintenance;

import io.sluice.catalog.FileNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.BinPacking;
import org.apache.iceberg.util.PartitionMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the files to merge. It takes only those that Sluice wrote and that no delete file applies
 * to, so a merge is a plain copy of rows.
 */
final class SmallFiles {
  /** A merged file is at most so many times the size below which files are small. */
  private static final int TARGET_FACTOR = 8;

  /** What sidelined events of one partition differ in, when their causes differ. */
  private static final List<String> CAUSE = List.of("subject", "schema_version", "path");

  /** So many causes of a partition keep files of their own, which a replay can take whole. */
  private static final int SEPARATE_CAUSES = 32;

  private SmallFiles() {}

  static List<Merge> plan(Table table, boolean sideline, long smallBytes, Effort effort)
      throws IOException {
    List<Merge> merges = new ArrayList<>();
    // A later format keeps a lineage for each row, which a plain copy would lose.
    if (TableUtil.formatVersion(table) > 2) {
      return merges;
    }
    TableScan scan = sideline ? table.newScan().includeColumnStats(CAUSE) : table.newScan();
    for (List<DataFile> partition : byPartition(scan, smallBytes).values()) {
      for (List<DataFile> alike : sideline ? byCause(table, partition) : List.of(partition)) {
        List<DataFile> chosen =
            effort == Effort.THOROUGH ? alike : withoutGiants(alike, smallBytes);
        if (chosen.size() >= effort.files) {
          inOrder(table, chosen, smallBytes * TARGET_FACTOR).stream()
              .filter(files -> files.size() > 1)
              .forEach(files -> merges.add(new Merge(files)));
        }
      }
    }
    return merges;
  }

  private static PartitionMap<List<DataFile>> byPartition(TableScan scan, long smallBytes)
      throws IOException {
    Table table = scan.table();
    PartitionMap<List<DataFile>> partitions = PartitionMap.create(table.specs());
    try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
      for (FileScanTask task : tasks) {
        DataFile file = task.file();
        if (file.fileSizeInBytes() < smallBytes
            && task.deletes().isEmpty()
            && FileNames.begun(table.uuid(), file.location()).isPresent()) {
          partitions.computeIfAbsent(file.specId(), file.partition(), ArrayList::new).add(file);
        }
      }
    }
    return partitions;
  }

  /** The files of each of the largest causes, and then all the others. */
  private static List<List<DataFile>> byCause(Table table, List<DataFile> files) {
    Map<List<@Nullable ByteBuffer>, List<DataFile>> causes = new HashMap<>();
    files.forEach(
        file -> causes.computeIfAbsent(bounds(table, file), key -> new ArrayList<>()).add(file));
    List<List<DataFile>> ranked = new ArrayList<>(causes.values());
    ranked.sort(Comparator.comparingLong(SmallFiles::rows).reversed());
    List<List<DataFile>> groups =
        ranked.stream().limit(SEPARATE_CAUSES).collect(Collectors.toCollection(ArrayList::new));
    groups.add(ranked.stream().skip(SEPARATE_CAUSES).flatMap(List::stream).toList());
    return groups;
  }

  private static List<@Nullable ByteBuffer> bounds(Table table, DataFile file) {
    List<@Nullable ByteBuffer> bounds = new ArrayList<>();
    for (String column : CAUSE) {
      int id = table.schema().findField(column).fieldId();
      bounds.add(file.lowerBounds() == null ? null : file.lowerBounds().get(id));
      bounds.add(file.upperBounds() == null ? null : file.upperBounds().get(id));
    }
    return bounds;
  }

  /**
   * Leaves a file alone until the smaller ones have twice its rows, or would make a file that is
   * not small. Each copy then triples the file that a row is in, so a row is copied a few times
   * only, and the files that wait are logarithmic in number.
   */
  private static List<DataFile> withoutGiants(List<DataFile> files, long smallBytes) {
    if (files.stream().mapToLong(DataFile::fileSizeInBytes).sum() >= 2 * smallBytes) {
      return files;
    }
    List<DataFile> sorted = new ArrayList<>(files);
    sorted.sort(Comparator.comparingLong(DataFile::recordCount));
    long rows = rows(sorted);
    while (!sorted.isEmpty() && 3 * sorted.get(sorted.size() - 1).recordCount() > rows) {
      rows -= sorted.remove(sorted.size() - 1).recordCount();
    }
    return sorted;
  }

  /** Files that were written near each other stay together, which keeps time bounds narrow. */
  private static List<List<DataFile>> inOrder(Table table, List<DataFile> files, long target) {
    List<DataFile> sorted = new ArrayList<>(files);
    sorted.sort(
        Comparator.comparingLong(
            file -> FileNames.begun(table.uuid(), file.location()).orElseThrow()));
    return new BinPacking.ListPacker<DataFile>(target, 1, false)
        .pack(sorted, DataFile::fileSizeInBytes);
  }

  static long rows(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }
}
