package io.sluice.maintenance;

import io.sluice.catalog.Fence;
import io.sluice.catalog.FileNames;
import io.sluice.lake.Books;
import io.sluice.lake.Lake;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.apache.iceberg.util.LocationUtil;

/**
 * Removes data files that Sluice wrote for a table and that no snapshot of it names. The {@link
 * Fence} makes that safe; the age only spares running jobs from having to start again.
 */
final class Orphans {
  private Orphans() {}

  /** Gives how many were removed. */
  static int remove(Lake lake, TableIdentifier name, Table table, Duration age) throws IOException {
    Collection<String> suspects =
        unnamed(table, begunBefore(table, System.currentTimeMillis() - age.toMillis()));
    if (suspects.isEmpty()) {
      return 0;
    }
    long newest =
        suspects.stream()
            .mapToLong(file -> FileNames.begun(table.uuid(), file).orElseThrow())
            .max()
            .orElseThrow();
    Fence.raise(Books.read(lake).log(), newest);
    if (!name.equals(Books.LOG)) {
      Fence.raise(table, newest);
    }
    // What the ledger took before the fence rose is in the tables after this.
    Books.finished(lake);
    table.refresh();
    Collection<String> orphans = unnamed(table, suspects);
    orphans.forEach(table.io()::deleteFile);
    return orphans.size();
  }

  /** Those of the files that no snapshot names, on any branch or on none. */
  static Collection<String> unnamed(Table table, Collection<String> locations) throws IOException {
    Map<String, List<String>> left = new HashMap<>();
    for (String location : locations) {
      left.computeIfAbsent(FileNames.name(location), name -> new ArrayList<>(1)).add(location);
    }
    Set<String> read = new HashSet<>();
    for (Snapshot snapshot : table.snapshots()) {
      if (left.isEmpty()) {
        break;
      }
      for (ManifestFile manifest : snapshot.dataManifests(table.io())) {
        if (read.add(manifest.path())) {
          try (CloseableIterable<String> named =
              ManifestFiles.readPaths(manifest, table.io(), table.specs())) {
            named.forEach(location -> left.remove(FileNames.name(location)));
          }
        }
      }
    }
    return left.values().stream().flatMap(List::stream).toList();
  }

  private static List<String> begunBefore(Table table, long time) {
    String data =
        table
            .properties()
            .getOrDefault(
                TableProperties.WRITE_DATA_LOCATION,
                LocationUtil.stripTrailingSlash(table.location()) + "/data");
    List<String> old = new ArrayList<>();
    if (table.io() instanceof SupportsPrefixOperations storage) {
      for (FileInfo file : storage.listPrefix(LocationUtil.stripTrailingSlash(data) + "/")) {
        if (FileNames.begun(table.uuid(), file.location()).orElse(time) < time) {
          old.add(file.location());
        }
      }
    }
    return old;
  }
}
