package io.sluice.lake;

import static io.sluice.columns.Column.system;
import static io.sluice.columns.ColumnType.Scalar.LONG;
import static io.sluice.columns.ColumnType.Scalar.STRING;
import static io.sluice.columns.ColumnType.Scalar.TIMESTAMP;

import io.sluice.catalog.Tables;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.columns.SystemColumns;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.events.Tally.Counts;
import io.sluice.rows.Destination;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** The table {@code sluice.ingest_log}: a row for each commit, source, subject and version. */
final class IngestLog {
  static final String PIPELINE = "pipeline";
  static final String SOURCE = "source";
  static final Destination TABLE =
      NewTables.own(
          "ingest_log",
          List.of(
              system("commit_id", LONG),
              system("committed_at", TIMESTAMP),
              system(PIPELINE, STRING),
              system(SOURCE, STRING),
              system("generation", LONG),
              system(
                  "positions",
                  new ListOf(
                      new Struct(List.of(system("from_offset", LONG), system("to_offset", LONG))))),
              system("subject", STRING),
              SystemColumns.VERSION,
              system("read", LONG),
              system("written", LONG),
              system("sidelined", LONG),
              system("skipped", LONG),
              system("cast", LONG),
              system("flagged", LONG),
              system("unfilled", LONG)));
  static final TableIdentifier NAME = Tables.identifier(TABLE);

  private IngestLog() {}

  /** Writes a commit's rows. A source that moved on with no events gets a row of zeros. */
  static List<TableFiles> write(Lake lake, long commit, String pipeline, Delivery delivery) {
    Map<String, Map<Tally.Key, Counts>> counts = new HashMap<>();
    for (Delivery.Count count : delivery.counts()) {
      counts
          .computeIfAbsent(count.source(), source -> new LinkedHashMap<>())
          .merge(count.key(), count.counts(), Counts::plus);
    }
    Instant now = Instant.now();
    List<Span> filled = delivery.spans().stream().filter(span -> !Spans.isEmpty(span)).toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Map.Entry<String, List<Span>> source : Spans.bySource(filled).entrySet()) {
      List<Span> spans = Spans.join(source.getValue());
      List<List<Long>> positions = spans.stream().map(s -> List.of(s.from(), s.to())).toList();
      counts
          .getOrDefault(source.getKey(), Map.of(Tally.Key.NONE, Counts.ZERO))
          .forEach(
              (key, count) ->
                  rows.add(
                      Arrays.asList(
                          commit,
                          now,
                          pipeline,
                          source.getKey(),
                          (long) spans.get(0).generation(),
                          positions,
                          key.subject(),
                          key.version(),
                          count.read(),
                          count.written(),
                          count.sidelined(),
                          count.skipped(),
                          count.cast(),
                          count.flagged(),
                          count.unfilled())));
    }
    return OpenFiles.writeAll(lake, TABLE, rows);
  }
}
