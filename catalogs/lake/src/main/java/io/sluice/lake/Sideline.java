package io.sluice.lake;

import static io.sluice.columns.Column.system;
import static io.sluice.columns.ColumnType.Scalar.BINARY;
import static io.sluice.columns.ColumnType.Scalar.LONG;
import static io.sluice.columns.ColumnType.Scalar.STRING;

import io.sluice.catalog.Tables;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.columns.SystemColumns;
import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Sidelined;
import io.sluice.rows.Destination;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** The table {@code sluice.sidelined}. An entry holds all that its replay needs of its source. */
final class Sideline {
  static final Destination TABLE =
      NewTables.own(
          "sidelined",
          List.of(
              system("subject", STRING),
              SystemColumns.VERSION,
              system("reason", STRING),
              system("path", STRING),
              system("message", STRING),
              system("value", STRING),
              system("payload", BINARY),
              system("payload_file", STRING),
              system("status", STRING),
              SystemColumns.SOURCE,
              SystemColumns.OFFSET,
              SystemColumns.REVISION,
              SystemColumns.INGESTED_AT,
              system(IngestLog.PIPELINE, STRING),
              system("source_index", LONG),
              system("source_path", STRING),
              system("line", LONG),
              system("topic", STRING),
              system(
                  "headers",
                  new ListOf(new Struct(List.of(system("name", STRING), system("value", BINARY))))),
              system("csv_header", new ListOf(STRING)),
              system("csv_delimiter", STRING)),
          "status",
          "reason");
  static final TableIdentifier NAME = Tables.identifier(TABLE);

  private Sideline() {}

  static List<@Nullable Object> row(Sidelined sidelined, String pipeline, Instant now) {
    Sidelined.Cause cause = sidelined.cause();
    Origin origin = sidelined.origin();
    Origin.Csv csv = origin.csv();
    Event event = sidelined.event();
    String payloadFile = event.unreadable() == null ? null : event.unreadable().payloadFile();
    return Arrays.asList(
        cause.subject(),
        cause.version(),
        cause.reason().toString(),
        cause.path(),
        cause.message(),
        cause.value(),
        payloadFile == null ? event.payload() : null,
        payloadFile,
        "open",
        origin.source(),
        event.offset(),
        cause.revision() == 0 ? null : (long) cause.revision(),
        now,
        pipeline,
        (long) origin.index(),
        origin.path(),
        event.line() == 0 ? null : event.line(),
        origin.topic(),
        event.headers().isEmpty()
            ? null
            : event.headers().stream().map(h -> Arrays.asList(h.name(), h.value())).toList(),
        csv == null ? null : csv.header(),
        csv == null ? null : String.valueOf(csv.delimiter()));
  }
}
