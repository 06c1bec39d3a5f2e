package io.sluice.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Reason;
import io.sluice.events.Sidelined;
import io.sluice.events.Sidelined.Cause;
import io.sluice.events.Tally;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

class SidelineTest extends WithLake {
  private static final byte[] BYTES = "..secret;ÿ..".getBytes(UTF_8);
  private static final Cause CAUSE =
      new Cause("orders", "2", 3, Reason.UNCASTABLE, "/n", "\"secret\"", "secret is no number");

  @Test
  void anEntryHoldsAllThatItsReplayNeeds() {
    Origin origin =
        new Origin(4, "s", "in/a.csv", "clicks", new Origin.Csv(List.of("n", "m"), ';'));
    List<Event.Header> headers =
        List.of(new Event.Header("h", new byte[] {-1}), new Event.Header("h", null));
    commit(
        Stream.of(
            new Sidelined(origin, new Event(BYTES, 2, 8, 77, 9, headers, null, null), CAUSE)));

    Map<String, Object> entry = onlyEntry();
    assertThat(entry.remove("_ingested_at")).isInstanceOf(Instant.class);
    assertThat(entry)
        .containsOnly(
            Map.entry("subject", "orders"),
            Map.entry("schema_version", "2"),
            Map.entry("_schema_revision", 3L),
            Map.entry("reason", "uncastable"),
            Map.entry("path", "/n"),
            Map.entry("value", "\"secret\""),
            Map.entry("message", "secret is no number"),
            Map.entry("payload", ByteBuffer.wrap(BYTES, 2, 8)),
            Map.entry("status", "open"),
            Map.entry("pipeline", "p"),
            Map.entry("source_name", "files: in"),
            Map.entry("identify", "\"confluent\""),
            Map.entry("registry_sequence", 0L),
            Map.entry("unreadable", false),
            Map.entry("_source", "s"),
            Map.entry("_offset", 77L),
            Map.entry("line", 9L),
            Map.entry("source_path", "in/a.csv"),
            Map.entry("topic", "clicks"),
            Map.entry(
                "headers",
                List.of(List.of("h", ByteBuffer.wrap(new byte[] {-1})), Arrays.asList("h", null))),
            Map.entry("csv_header", List.of("n", "m")),
            Map.entry("csv_delimiter", ";"));
  }

  @Test
  void anOversizedEventIsNamedNotHeld() {
    Event.Unreadable why = new Event.Unreadable(Reason.OVER_LIMIT, "too large", "/overflow/1");
    Event event = new Event(new byte[0], 0, 0, 0, 0, List.of(), null, why);
    Cause cause = new Cause(null, null, 0, why.reason(), null, null, why.message());
    commit(Stream.of(new Sidelined(Loads.origin("s"), event, cause)));

    assertThat(onlyEntry())
        .containsEntry("payload_file", "/overflow/1")
        .doesNotContainKeys("payload", "line", "_schema_revision", "headers");
  }

  @Test
  void manifestsQuoteNothingOfAnEvent() {
    commit(Stream.of(sidelined(CAUSE)));

    DataFile file = Rows.files(Rows.table(lake, "sluice.sidelined")).get(0);
    assertThat(
            Stream.concat(
                file.lowerBounds().values().stream(), file.upperBounds().values().stream()))
        .map(bound -> UTF_8.decode(bound).toString())
        .contains("orders", "/n")
        .noneMatch(bound -> bound.contains("secret"));
  }

  @Test
  void causesGetFilesOfTheirOwnUpToALimit() {
    commit(
        IntStream.range(0, 1000)
            .mapToObj(i -> new Cause("s" + i % 100, "1", 0, Reason.UNKNOWN_SCHEMA, null, null, "?"))
            .map(SidelineTest::sidelined));

    assertThat(Rows.files(Rows.table(lake, "sluice.sidelined"))).hasSize(33);
    assertThat(
            Rows.list(
                Rows.table(lake, "sluice.sidelined")
                    .newScan()
                    .filter(Expressions.equal("subject", "s1"))
                    .planFiles()))
        .map(task -> task.file().recordCount())
        .containsExactly(10L);
  }

  private static Sidelined sidelined(Cause cause) {
    return new Sidelined(Loads.origin("s"), Event.json(BYTES, 2, 6, 0, 0), cause);
  }

  private void commit(Stream<Sidelined> events) {
    try (Writer writer = lake.writer("p", Loads.BUDGET)) {
      events.forEach(event -> writer.write(event, Loads.READER));
      writer.cover(Loads.origin("s"), Loads.span("s", 0, 100), new Tally());
      lake.ledger("p").commit(writer.flush());
    }
  }

  /** The columns that are not null. */
  private Map<String, Object> onlyEntry() {
    assertThat(Rows.of(lake, "sluice.sidelined")).hasSize(1);
    List<Object> values =
        Rows.values(Rows.of(lake, "sluice.sidelined").get(0), Sideline.TABLE.columns());
    Map<String, Object> entry = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null) {
        entry.put(Sideline.TABLE.columns().get(i).name(), values.get(i));
      }
    }
    return entry;
  }
}
