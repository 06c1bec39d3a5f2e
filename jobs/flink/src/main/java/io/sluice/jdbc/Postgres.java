package io.sluice.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** Postgres, whose values all arrive as its own text. */
final class Postgres implements Dialect {
  @Override
  public String driver() {
    return "org.postgresql.Driver";
  }

  /** Keys go both ways as the server's own text, which it reads as the column's type. */
  @Override
  public Map<String, String> properties() {
    return Map.of(
        "stringtype",
        "unspecified",
        "binaryTransfer",
        "false",
        "readOnly",
        "true",
        "tcpKeepAlive",
        "true");
  }

  @Override
  public void prepare(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "SET TIME ZONE 'UTC'; SET IntervalStyle = iso_8601; SET bytea_output = hex;"
              + " SET extra_float_digits = 3");
    }
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
  }

  @Override
  public Key.Part part(ResultSet row, int column) throws SQLException {
    return Key.Part.of(row.getString(column));
  }

  @Override
  public Rows rows(Table table) {
    return new PostgresRows(table);
  }

  @Override
  public int rowsHeld() {
    return 100;
  }
}
