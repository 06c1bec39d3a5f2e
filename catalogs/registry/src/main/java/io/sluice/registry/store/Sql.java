package io.sluice.registry.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Statements on one connection, in the SQL that SQLite and Postgres share. */
public final class Sql {
  private final Connection connection;

  /** Reads the current row. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Work on a connection. */
  public interface Work<T extends @Nullable Object> {
    T on(Sql sql) throws SQLException;
  }

  Sql(Connection connection) {
    this.connection = connection;
  }

  public <T> List<T> list(String query, Row<T> reader, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query);
        ResultSet rows = bind(statement, List.of(values)).executeQuery()) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return all;
    }
  }

  /** The one number that a query gives. */
  public long number(String query, Object... values) throws SQLException {
    return list(query, row -> row.getLong(1), values).get(0);
  }

  /** Returns how many rows changed. */
  public int update(String change, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(change)) {
      return bind(statement, List.of(values)).executeUpdate();
    }
  }

  /** Runs a statement once for each item. */
  public <T> void each(Collection<T> items, String change, Function<T, List<?>> values)
      throws SQLException {
    if (items.isEmpty()) {
      return;
    }
    try (PreparedStatement statement = connection.prepareStatement(change)) {
      for (T item : items) {
        bind(statement, values.apply(item)).addBatch();
      }
      statement.executeBatch();
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, List<?> values)
      throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
    return statement;
  }
}
