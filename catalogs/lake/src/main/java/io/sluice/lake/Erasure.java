package io.sluice.lake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Removes a table's older snapshots, and with them every copy of the rows that it no longer has.
 */
public final class Erasure {
  private Erasure() {}

  /** What keeps older rows although they were erased: tags, branches, or the table's settings. */
  public static List<String> obstacles(Table table) {
    List<String> obstacles = new ArrayList<>();
    if (!mayDelete(table)) {
      obstacles.add("the property " + TableProperties.GC_ENABLED + "=false");
    }
    table
        .refs()
        .forEach(
            (name, ref) -> {
              if (!name.equals(SnapshotRef.MAIN_BRANCH)) {
                obstacles.add("the %s '%s'".formatted(ref.isTag() ? "tag" : "branch", name));
              }
            });
    return obstacles;
  }

  /** The files go before the snapshots that name them, so that a second try finds what is left. */
  static void forgetThePast(Table table) throws IOException {
    if (!mayDelete(table)) {
      return;
    }
    Set<Long> heads =
        table.refs().values().stream().map(SnapshotRef::snapshotId).collect(Collectors.toSet());
    Map<Boolean, List<Snapshot>> kept =
        StreamSupport.stream(table.snapshots().spliterator(), false)
            .collect(Collectors.partitioningBy(snapshot -> heads.contains(snapshot.snapshotId())));
    List<Snapshot> past = Objects.requireNonNull(kept.get(false));
    Set<String> dead = files(table, past);
    dead.removeAll(files(table, Objects.requireNonNull(kept.get(true))));
    dead.forEach(table.io()::deleteFile);
    if (!past.isEmpty()) {
      ExpireSnapshots expiry = table.expireSnapshots();
      past.forEach(snapshot -> expiry.expireSnapshotId(snapshot.snapshotId()));
      expiry.commit();
    }
  }

  private static Set<String> files(Table table, List<Snapshot> snapshots) throws IOException {
    Set<String> files = new HashSet<>();
    Set<String> read = new HashSet<>();
    for (Snapshot snapshot : snapshots) {
      for (ManifestFile manifest : snapshot.dataManifests(table.io())) {
        if (read.add(manifest.path())) {
          try (CloseableIterable<String> named =
              ManifestFiles.readPaths(manifest, table.io(), table.specs())) {
            named.forEach(files::add);
          }
        }
      }
    }
    return files;
  }

  /** Iceberg's way for a table to say that something else uses its files. */
  public static boolean mayDelete(Table table) {
    return PropertyUtil.propertyAsBoolean(
        table.properties(), TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
  }
}
