package io.sluice.lake;

import static io.sluice.columns.Column.system;
import static io.sluice.columns.ColumnType.Scalar.BOOLEAN;
import static io.sluice.columns.ColumnType.Scalar.JSON;
import static io.sluice.columns.ColumnType.Scalar.LONG;
import static io.sluice.columns.ColumnType.Scalar.STRING;
import static io.sluice.columns.ColumnType.Scalar.TIMESTAMP;

import io.sluice.catalog.GuardedOperations;
import io.sluice.columns.SystemColumns;
import io.sluice.revision.Revision;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code sluice.table_metadata}: when each revision was its subject's latest. A subject's
 * intervals have no gap or overlap, and exactly one of them is open.
 */
final class VersionHistory {
  private static final String SUBJECT = "subject";
  private static final Destination TABLE =
      NewTables.own(
          "table_metadata",
          List.of(
              system(SUBJECT, STRING),
              system("table_name", STRING),
              SystemColumns.VERSION,
              system("revision", LONG),
              system("valid_from", TIMESTAMP),
              system("valid_to", TIMESTAMP),
              system("is_current", BOOLEAN),
              system("registered_at", TIMESTAMP),
              system("schema", JSON)));

  private VersionHistory() {}

  /** Rewrites the rows of the subjects that have new revisions, in one snapshot. */
  static boolean publish(Lake lake, List<Revision> log) {
    // A registry is known by the time of its first entry, so that several can share a lake.
    String property = "sluice.published." + RowBatch.micros(log.get(0).createdAt());
    long last = log.get(log.size() - 1).sequence();
    while (true) {
      Table table = lake.ensure(TABLE);
      long published = PropertyUtil.propertyAsLong(table.properties(), property, 0);
      if (published >= last) {
        return false;
      }
      Map<String, List<Revision>> changed =
          log.stream()
              .collect(Collectors.groupingBy(Revision::subject, TreeMap::new, Collectors.toList()));
      changed.values().removeIf(history -> history.get(history.size() - 1).sequence() <= published);
      List<List<@Nullable Object>> rows =
          changed.values().stream().flatMap(history -> rows(history).stream()).toList();
      List<DataFile> added =
          OpenFiles.writeAll(lake, TABLE, rows).stream()
              .flatMap(files -> files.dataFiles(table).stream())
              .toList();
      RowFilter stale = RowFilter.where(SUBJECT, changed.keySet());
      if (GuardedOperations.commit(
          table,
          properties -> PropertyUtil.propertyAsLong(properties, property, 0) == published,
          Map.of(property, Long.toString(last)),
          guarded -> Change.plan(guarded, stale, added).commit())) {
        Retention.expireSnapshots(table, lake.attempts());
        return true;
      }
    }
  }

  /**
   * A revision that came after a higher version was never the latest. Its interval is empty, and
   * lies where the first higher version's begins.
   */
  private static List<List<@Nullable Object>> rows(List<Revision> history) {
    List<Revision> byVersion = new ArrayList<>(history);
    byVersion.sort(Comparator.comparing(Revision::version).thenComparing(Revision::sequence));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Instant end = null;
    for (int i = byVersion.size() - 1; i >= 0; i--) {
      Revision revision = byVersion.get(i);
      Instant start =
          end == null || revision.createdAt().isBefore(end) ? revision.createdAt() : end;
      rows.add(
          Arrays.asList(
              revision.subject(),
              revision.table(),
              revision.version().toString(),
              (long) revision.number(),
              start,
              end,
              end == null,
              revision.createdAt(),
              revision.schema()));
      end = start;
    }
    return rows;
  }
}
