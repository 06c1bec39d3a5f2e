package io.sluice.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.events.Event;
import io.sluice.events.Reason;
import io.sluice.identify.Identify;
import io.sluice.pipeline.Source.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds in every database. */
abstract class TableContract {
  static final Duration LAG = Duration.ofSeconds(60);

  abstract String url();

  abstract Map<String, String> credentials();

  @Test
  void loadsOnlyWhatIsNew() throws SQLException {
    Loads loads = loads("refunds", "id");
    sql("CREATE TABLE refunds (id integer PRIMARY KEY)");
    assertThat(loads.run()).isEmpty();

    sql("INSERT INTO refunds VALUES (10), (9)");
    assertThat(loads.run()).containsExactly("{\"id\":9}", "{\"id\":10}");
    assertThat(loads.run()).isEmpty();

    loads.now = loads.now.plus(LAG);
    sql("INSERT INTO refunds VALUES (11)");
    assertThat(loads.run()).containsExactly("{\"id\":11}");
    assertThat(loads.run()).isEmpty();
  }

  @Test
  void findsALateRowHoweverLongUntilTheNextRun() throws SQLException {
    Loads loads = loads("refunds", "id");
    sql("CREATE TABLE refunds (id integer PRIMARY KEY)", "INSERT INTO refunds VALUES (2), (4)");
    loads.run();
    sql("INSERT INTO refunds VALUES (1), (3)");
    loads.now = loads.now.plus(Duration.ofDays(1));

    assertThat(loads.run()).containsExactly("{\"id\":1}", "{\"id\":3}");
  }

  @Test
  void aRowIsANewEventWhenItsCursorMoves() throws SQLException {
    Loads loads = loads("stock", "changed");
    sql(
        "CREATE TABLE stock (id text PRIMARY KEY, changed integer)",
        "INSERT INTO stock VALUES ('a', 1), ('b', 1)");
    loads.run();
    sql("UPDATE stock SET changed = 2 WHERE id = 'a'");

    assertThat(loads.run()).containsExactly("{\"id\":\"a\",\"changed\":2}");
  }

  @Test
  void aCoarseCursorGainsRowsWithLowerKeysAfterTheLag() throws SQLException {
    Loads loads = loads("visits", "day");
    sql(
        "CREATE TABLE visits (id text PRIMARY KEY, day date)",
        "INSERT INTO visits VALUES ('m', '2026-01-01')");
    loads.run();
    loads.now = loads.now.plus(Duration.ofHours(1));
    loads.run();
    sql("INSERT INTO visits VALUES ('a', '2026-01-01')");

    assertThat(loads.run()).containsExactly("{\"id\":\"a\",\"day\":\"2026-01-01\"}");
  }

  @Test
  void consecutiveIntegersNeedNoWaitHoweverMany() throws SQLException {
    Loads loads = loads("refunds", "id");
    sql(
        "CREATE TABLE refunds (id integer PRIMARY KEY)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
            + " INSERT INTO refunds SELECT i FROM n");

    assertThat(loads.run()).hasSize(5000);
    assertThat(loads.now).isEqualTo("1970-01-01T00:00:00Z");
    assertThat(loads.note.length()).isLessThan(200);
  }

  /** Rows are so wide that a run has many batches, and may die after any of them. */
  @ParameterizedTest
  @CsvSource({"id, 4", "id, 1000", "at, 4", "at, 1000"})
  void everyRowArrivesOnceThroughLateCommitsAndCrashes(String cursor, int maxRuns)
      throws Exception {
    Loads loads = loads("busy", cursor);
    loads.maxRuns = maxRuns;
    sql("CREATE TABLE busy (id integer PRIMARY KEY, at integer, pad text)");
    Random random = new Random(maxRuns + cursor.length());
    TreeMap<Long, List<String>> commits = new TreeMap<>();
    int rows = 0;
    for (int step = 0; step < 40; step++) {
      long second = loads.now.getEpochSecond();
      for (int i = random.nextInt(8); i > 0 && step < 35; i--) {
        String pad = "x".repeat(random.nextInt(4) == 0 ? 600_000 : 1);
        commits
            .computeIfAbsent(
                second + (random.nextBoolean() ? 0 : random.nextInt(20)), t -> new ArrayList<>())
            .add("INSERT INTO busy VALUES (%d, %d, '%s')".formatted(rows++, step, pad));
      }
      loads.beforeWaiting = () -> commit(commits, Long.MAX_VALUE);
      commit(commits, second);
      loads.batchesLeft = step < 35 ? random.nextInt(4) : -1;
      loads.run();
      loads.now = loads.now.plusSeconds(20 + random.nextInt(2) * random.nextInt(60));
    }

    List<Integer> ids = new ArrayList<>();
    for (Event event : loads.events) {
      ids.add(new ObjectMapper().readTree(event.payload()).get("id").asInt());
    }
    assertThat(ids).hasSize(rows).doesNotHaveDuplicates();
  }

  private void commit(NavigableMap<Long, List<String>> commits, long second) throws SQLException {
    while (!commits.isEmpty() && commits.firstKey() <= second) {
      sql(commits.pollFirstEntry().getValue().toArray(String[]::new));
    }
  }

  @Test
  void namesAreNeverReadAsSql() throws SQLException {
    sql(
        "CREATE TABLE \"a\"\"; DROP TABLE b; --\" (\"Sel?ect %s\" integer, t text, r text,"
            + " PRIMARY KEY (t, r))",
        "INSERT INTO \"a\"\"; DROP TABLE b; --\" VALUES (1, 'it''s', '?')");
    Loads loads = loads("a\"; DROP TABLE b; --", "sel?ect %s");

    assertThat(loads.run()).containsExactly("{\"Sel?ect %s\":1,\"t\":\"it's\",\"r\":\"?\"}");
    assertThat(loads.run()).isEmpty();
  }

  @Test
  void anOversizedRowGoesWholeToAFile() throws SQLException {
    String text = "é0123456789".repeat(300_000);
    sql(
        "CREATE TABLE docs (id integer PRIMARY KEY, body text)",
        "INSERT INTO docs VALUES (1, replace('%s', 'x', '%s')), (2, 'small')"
            .formatted("x".repeat(3000), "é0123456789".repeat(100)));
    Loads loads = loads("docs", "id");
    loads.eventBytes = 1 << 20;

    assertThat(loads.run()).containsExactly("", "{\"id\":2,\"body\":\"small\"}");
    Event.Unreadable cause = loads.events.get(0).unreadable();
    assertThat(cause.reason()).isEqualTo(Reason.OVER_LIMIT);
    assertThat(loads.files.get(cause.payloadFile()).toByteArray())
        .asString(UTF_8)
        .isEqualTo("{\"id\":1,\"body\":\"" + text + "\"}");
  }

  @ParameterizedTest
  @CsvSource({
    "heap, id, no primary key",
    "refund, id, did you mean 'refunds'",
    "refunds, created, did you mean 'created_at'"
  })
  void refusesATableThatCannotBeResumed(String table, String cursor, String message)
      throws SQLException {
    sql(
        "CREATE TABLE heap (id integer)",
        "CREATE TABLE refunds (id integer PRIMARY KEY, created_at integer)");

    assertThatThrownBy(loads(table, cursor)::run)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAPositionOfAnotherCursorOrANewerVersion() throws SQLException {
    sql(
        "CREATE TABLE stock (id integer PRIMARY KEY, at integer)",
        "INSERT INTO stock VALUES (1, 1)");
    Loads byId = loads("stock", "id");
    byId.run();
    Loads byTime = loads("stock", "at");
    byTime.note = byId.note;
    byId.note = "{\"version\":2}";

    assertThatThrownBy(byTime::run).isInstanceOf(Refusal.class).hasMessageContaining("[at, id]");
    assertThatThrownBy(byId::run).isInstanceOf(Failure.class).hasMessageContaining("newer");
  }

  Jdbc source(String table, String cursor) {
    Identify identify =
        Identify.parse(
            JsonNodeFactory.instance.objectNode().put("subject", "rows").put("version", "latest"));
    return new Jdbc(url(), credentials(), table, cursor, LAG, identify);
  }

  Loads loads(String table, String cursor) {
    return new Loads(source(table, cursor));
  }

  Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(credentials());
    return DriverManager.getConnection(url(), properties);
  }

  void sql(String... statements) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
