package io.sluice.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.SystemColumns;
import io.sluice.events.Checksums;
import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Reason;
import io.sluice.events.Sidelined;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import io.sluice.settings.CastSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;

/**
 * Deliveries of numbered events, one to a position. Each goes by its position to {@code events.a},
 * {@code events.b} or the sideline, and takes one byte, the lowest of its position.
 */
final class Loads {
  static final long BUDGET = 64 << 20;
  static final SidelineEntry.Reader READER = new SidelineEntry.Reader("files: in", "\"confluent\"");
  static final List<String> PLACES = List.of("events.a", "events.b", "sluice.sidelined");

  private static final List<Column> OWN = List.of(column("generation", Scalar.LONG));

  private Loads() {}

  static Column column(String name, ColumnType type) {
    return new Column(name, type, name, false, CastSettings.NONE);
  }

  static Destination destination(String table, List<Column> own, String... partitionBy) {
    List<Column> all = SystemColumns.after(own);
    List<String> always = List.of(SystemColumns.VERSION.name(), SystemColumns.CONSISTENT.name());
    return new Destination(
        Destination.EVENTS,
        table,
        all,
        all,
        Stream.concat(always.stream(), Stream.of(partitionBy)).toList());
  }

  /** A subject's own values, then those of the system columns. */
  static List<Object> row(List<?> own, String source, long offset) {
    List<Object> row = new ArrayList<>(own);
    row.addAll(
        Arrays.asList("1", true, source, offset, 1L, Instant.EPOCH, null, null, null, null, null));
    return row;
  }

  static Origin origin(String source) {
    return new Origin(0, source, source, null, null);
  }

  static Span span(String source, int generation, long from, long to) {
    byte[] bytes = new byte[(int) (to - from)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (from + i);
    }
    return new Span(source, generation, from, to, Checksums.of(bytes, 0, bytes.length), "to " + to);
  }

  static Span span(String source, long from, long to) {
    return span(source, 0, from, to);
  }

  static Delivery delivery(Lake lake, String pipeline, Span... spans) {
    try (Writer writer = lake.writer(pipeline, BUDGET)) {
      for (Span span : spans) {
        Tally tally = new Tally();
        LongStream.range(span.from(), span.to()).forEach(at -> write(writer, span, at, tally));
        writer.cover(origin(span.source()), span, tally);
      }
      return Delivery.fromBytes(writer.flush().toBytes());
    }
  }

  /** Commits rows of one table, as the events from a position of the source {@code s}. */
  static void commit(Lake lake, Destination destination, long from, List<? extends List<?>> own) {
    try (Writer writer = lake.writer("p", BUDGET)) {
      RowBatch batch = new RowBatch(destination);
      own.forEach(values -> batch.addRow(row(values, "s", from + batch.rows())));
      writer.write(batch);
      writer.cover(origin("s"), span("s", from, from + own.size()), new Tally());
      lake.ledger("p").commit(writer.flush());
    }
  }

  /** Each event in the lake, as its source and position. */
  static List<String> stored(Lake lake) {
    return PLACES.stream()
        .filter(table -> lake.catalog().tableExists(TableIdentifier.parse(table)))
        .flatMap(table -> Rows.of(lake, table).stream())
        .map(row -> row.getField("_source") + "@" + row.getField("_offset"))
        .toList();
  }

  /** What {@link #stored} should give. */
  static List<String> events(Span... spans) {
    return Stream.of(spans)
        .flatMap(s -> LongStream.range(s.from(), s.to()).mapToObj(at -> s.source() + "@" + at))
        .toList();
  }

  static long logged(Lake lake, String column) {
    return Rows.column(lake, "sluice.ingest_log", column).stream().mapToLong(n -> (Long) n).sum();
  }

  private static void write(Writer writer, Span span, long at, Tally tally) {
    if (at % 3 == 2) {
      byte[] text = ("bad " + at).getBytes(UTF_8);
      writer.write(
          new Sidelined(
              origin(span.source()),
              Event.json(text, 0, text.length, at, 0),
              new Sidelined.Cause(null, null, 0, Reason.MALFORMED, null, null, "not JSON")),
          READER);
      tally.add(Tally.Key.NONE, new Tally.Counts(0, 0, 0, 1, 0, 0));
      return;
    }
    String table = at % 3 == 0 ? "a" : "b";
    RowBatch batch = new RowBatch(destination(table, OWN));
    batch.addRow(row(List.of((long) span.generation()), span.source(), at));
    writer.write(batch);
    tally.add(new Tally.Key(table, "1"), new Tally.Counts(1, 0, 0, 0, 0, 0));
  }
}
