package io.sluice.lake;

import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT;
import static org.apache.iceberg.TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED;
import static org.apache.iceberg.TableProperties.METADATA_PREVIOUS_VERSIONS_MAX;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP_DEFAULT;

import io.sluice.catalog.Attempts;
import java.time.Duration;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;

/** Keeps a table's history bounded, since every load and commit handles all of it. */
final class Retention {
  /** Snapshots are expired once this many are due, so that most commits spend nothing on it. */
  private static final int BATCH = 50;

  private Retention() {}

  /** For a new table, which keeps its last hundred snapshots and all that are younger than this. */
  static Map<String, String> properties(Duration age) {
    return Map.of(
        METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
        METADATA_PREVIOUS_VERSIONS_MAX, "20",
        MIN_SNAPSHOTS_TO_KEEP, "100",
        MAX_SNAPSHOT_AGE_MS, Long.toString(age.toMillis()));
  }

  /** Expires what the table's own properties say is due. */
  static void expireSnapshots(Table table, Attempts attempts) {
    attempts.optional(
        "expire the snapshots of " + table.name(),
        () -> {
          if (due(table) >= BATCH) {
            table.expireSnapshots().commit();
          }
        });
  }

  private static long due(Table table) {
    Map<String, String> properties = table.properties();
    long age =
        PropertyUtil.propertyAsLong(properties, MAX_SNAPSHOT_AGE_MS, MAX_SNAPSHOT_AGE_MS_DEFAULT);
    int kept =
        PropertyUtil.propertyAsInt(
            properties, MIN_SNAPSHOTS_TO_KEEP, MIN_SNAPSHOTS_TO_KEEP_DEFAULT);
    long before = System.currentTimeMillis() - age;
    return StreamSupport.stream(SnapshotUtil.currentAncestors(table).spliterator(), false)
        .skip(kept)
        .filter(snapshot -> snapshot.timestampMillis() < before)
        .count();
  }
}
