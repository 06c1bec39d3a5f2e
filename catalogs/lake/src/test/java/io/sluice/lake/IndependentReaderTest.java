package io.sluice.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.columns.Column;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import io.sluice.testing.Services;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** pyiceberg shares no code with the writer: it reads Parquet with Arrow's C++ library. */
@Tag("services")
class IndependentReaderTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void pyicebergOpensTheDefaultCatalogAndReadsTheSameRows(@TempDir Path folder) throws Exception {
    Path home = folder.resolve("mon lac été");
    List<List<Object>> expected = new ArrayList<>();
    try (Lake lake = Lake.open(home.toString(), Map.of())) {
      long from = 0;
      for (int seed = 0; seed < 12; seed++) {
        int count = seed % 6 == 0 ? 25_000 : 200;
        RandomRows generator = new RandomRows(new Random(seed * 7919L), count);
        List<Column> columns = generator.columns(0);
        IntFunction<List<Object>> values = generator.values(columns);
        List<List<Object>> rows = IntStream.range(0, count).mapToObj(values).toList();
        // Every other table gets two files, for maintenance to merge.
        int first = seed % 2 == 0 ? count : count / 2;
        Destination table = Loads.destination("t" + seed, columns);
        Loads.commit(lake, table, from, rows.subList(0, first));
        if (first < count) {
          Loads.commit(lake, table, from + first, rows.subList(first, count));
        }
        expected.add(rows.stream().map(IndependentReaderTest::plain).toList());
        from += count;
      }
      lake.ledger("q").commit(Loads.delivery(lake, "q", Loads.span("f", 0, 6)));
      lake.ledger("q").commit(Loads.delivery(lake, "q", Loads.span("f", 1, 0, 3)));
      lake.publish(List.of(VersionHistoryTest.revision(1, "a", "1", 1, 1)));
      MaintenanceTest.maintain(lake, MaintenanceTest.RUTHLESS);
    }

    JsonNode tables = read(home);
    for (int seed = 0; seed < expected.size(); seed++) {
      JsonNode rows = tables.get("events.t" + seed);
      assertThat(rows).hasSameSizeAs(expected.get(seed));
      for (int row = 0; row < rows.size(); row++) {
        assertThat(rows.get(row)).isEqualTo(JSON.valueToTree(expected.get(seed).get(row)));
      }
    }
    assertThat(tables.get("sluice.sidelined")).hasSize(1);
    assertThat(tables.get("sluice.ingest_log")).hasSize(18 + 3);
    assertThat(tables.get("sluice.table_metadata")).hasSize(1);
  }

  private static JsonNode read(Path home) throws Exception {
    String script;
    try (InputStream in = IndependentReaderTest.class.getResourceAsStream("read_lake.py")) {
      script = new String(in.readAllBytes(), UTF_8);
    }
    Path errors = home.resolveSibling("errors");
    Process python =
        new ProcessBuilder(Services.program("python"), "-c", script, home.toString())
            .redirectError(errors.toFile())
            .start();
    JsonNode tables = JSON.readTree(python.getInputStream());
    assertThat(python.waitFor()).as(Files.readString(errors)).isZero();
    return tables;
  }

  /** The form that the script prints. */
  private static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(IndependentReaderTest::plain).toList();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> Arrays.asList(entry.getKey(), plain(entry.getValue())))
          .toList();
    }
    if (value instanceof Instant time) {
      return Long.toString(RowBatch.micros(time));
    }
    if (value instanceof LocalDate date) {
      return Long.toString(date.toEpochDay());
    }
    if (value instanceof Double number) {
      return Long.toString(Double.doubleToLongBits(number));
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof Long ? value.toString() : value;
  }
}
