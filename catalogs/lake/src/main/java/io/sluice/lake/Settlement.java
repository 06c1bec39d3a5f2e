package io.sluice.lake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;

/**
 * What a replay or a drop takes out of the sideline.
 *
 * @param files the data files that it read, each of which it has written anew in full
 * @param payloadFiles the oversized events that no entry names afterwards
 * @param erase whether older snapshots are to go too, with the files that only they hold
 */
public record Settlement(List<Claim> files, List<String> payloadFiles, boolean erase) {
  /** A data file, and the delete files of other engines that applied to it when it was read. */
  public record Claim(String location, List<String> deletes) {
    public static Claim of(FileScanTask task) {
      return new Claim(
          task.file().location(),
          task.deletes().stream().map(DeleteFile::location).sorted().toList());
    }
  }

  /** The files in the table's current snapshot; empty unless every one is there as it was read. */
  public Optional<List<DataFile>> find(Table sideline) throws IOException {
    Set<Claim> claimed = Set.copyOf(files);
    List<DataFile> found = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        sideline.newScan().filter(Expressions.equal("status", "open")).planFiles()) {
      for (FileScanTask task : tasks) {
        if (claimed.contains(Claim.of(task))) {
          found.add(task.file());
        }
      }
    }
    return found.size() == claimed.size() ? Optional.of(found) : Optional.empty();
  }
}
