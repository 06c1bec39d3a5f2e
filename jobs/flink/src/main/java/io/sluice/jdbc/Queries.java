package io.sluice.jdbc;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsAddition;
import org.apache.flink.connector.jdbc.core.datastream.source.JdbcSourceOptions;
import org.apache.flink.connector.jdbc.core.datastream.source.reader.JdbcSourceSplitReader;
import org.apache.flink.connector.jdbc.core.datastream.source.reader.RecordAndOffset;
import org.apache.flink.connector.jdbc.core.datastream.source.reader.extractor.ResultExtractor;
import org.apache.flink.connector.jdbc.core.datastream.source.split.JdbcSourceSplit;
import org.jspecify.annotations.Nullable;

/** Runs queries on the JDBC connector's reader, which streams their rows. */
final class Queries {
  /** The server is idle between fetches, so they are few. */
  private static final int FETCH_ROWS = 4000;

  /** The driver keeps an array for each cell, so a wide table has fewer rows in a fetch. */
  private static final int FETCH_CELLS = 200_000;

  private final Database database;
  private final SourceReaderContext context;

  record Row(Key key, Dialect.Json json) {}

  /** Takes a query's next row, and says whether to go on. */
  interface Taker<T> {
    boolean take(T row) throws SQLException, InterruptedException;
  }

  Queries(Database database, SourceReaderContext context) {
    this.database = database;
    this.context = context;
  }

  Database database() {
    return database;
  }

  /** Reads rows of one snapshot in key order. Returns false if the taker stopped early. */
  boolean rows(Table table, Condition where, Taker<Row> taker)
      throws SQLException, InterruptedException {
    Dialect dialect = database.dialect();
    Dialect.Rows rows = dialect.rows(table);
    String sql = rows.select() + " WHERE " + where.sql() + " ORDER BY " + table.keyList();
    return run(
        sql,
        where,
        Math.min(FETCH_ROWS, FETCH_CELLS / table.columns().size()),
        row -> {
          Key key = dialect.key(row, table.key().size());
          return new Row(key, rows.json(row, key));
        },
        taker);
  }

  /** The highest cursor of some rows, which must have one, or null if there are no such rows. */
  @Nullable Key highest(Table table, Condition where) throws SQLException, InterruptedException {
    String sql =
        "SELECT %s FROM %s t WHERE %s ORDER BY 1 DESC LIMIT 1"
            .formatted(table.cursor(), table.sql(), where.sql());
    Dialect dialect = database.dialect();
    List<Key> found = new ArrayList<>();
    run(sql, where, 1, row -> dialect.key(row, 1), found::add);
    return found.isEmpty() ? null : found.get(0);
  }

  boolean exists(Table table, Condition where) throws SQLException, InterruptedException {
    String sql = "SELECT 1 FROM %s t WHERE %s LIMIT 1".formatted(table.sql(), where.sql());
    return !run(sql, where, 1, row -> true, found -> false);
  }

  private <T> boolean run(
      String sql, Condition where, int fetchRows, ResultExtractor<T> extractor, Taker<T> taker)
      throws SQLException, InterruptedException {
    Configuration settings =
        new Configuration()
            .set(JdbcSourceOptions.AUTO_COMMIT, false)
            .set(JdbcSourceOptions.RESULTSET_FETCH_SIZE, fetchRows)
            .set(JdbcSourceOptions.READER_FETCH_BATCH_SIZE, database.dialect().rowsHeld());
    // The reader is not closed, as that would close the connection.
    JdbcSourceSplitReader<T> reader =
        new JdbcSourceSplitReader<>(
            context,
            settings,
            unserialized(),
            database,
            DeliveryGuarantee.AT_LEAST_ONCE,
            extractor);
    Serializable[] values = where.values().toArray(Serializable[]::new);
    reader.handleSplitsChanges(
        new SplitsAddition<>(List.of(new JdbcSourceSplit("query", sql, values, null))));
    boolean wanted = true;
    RecordsWithSplitIds<RecordAndOffset<T>> fetched;
    do {
      fetched = fetch(reader);
      RecordAndOffset<T> row = fetched.nextSplit() == null ? null : fetched.nextRecordFromSplit();
      for (; wanted && row != null; row = fetched.nextRecordFromSplit()) {
        wanted = taker.take(row.getRecord());
      }
    } while (wanted && fetched.finishedSplits().isEmpty());
    if (fetched.finishedSplits().isEmpty()) {
      reader.getStatement().close();
    }
    database.release();
    return wanted;
  }

  private static <T> RecordsWithSplitIds<T> fetch(SplitReader<T, ?> reader) throws SQLException {
    try {
      return reader.fetch();
    } catch (IOException | RuntimeException wrapped) {
      if (wrapped.getCause() instanceof SQLException cause) {
        throw cause;
      }
      throw wrapped.getCause() instanceof Refusal cause
          ? cause
          : new IllegalStateException(wrapped);
    }
  }

  /** The reader asks for a type, though its rows never leave this thread. */
  @SuppressWarnings("unchecked")
  private static <T> TypeInformation<T> unserialized() {
    return (TypeInformation<T>) Types.VOID;
  }
}
