package io.sluice.jdbc;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** Postgres writes each row's JSON itself, so no value passes through a Java type. */
final class Postgres implements Dialect {
  /** A larger row is fetched by itself, in pieces, which bounds the memory of any fetch. */
  private static final int INLINE_BYTES = 128 << 10;

  private static final int PIECE_BYTES = 1 << 20;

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
  public String select(Table table) {
    return "SELECT %s, octet_length(j.b), CASE WHEN octet_length(j.b) <= %s THEN j.b END FROM %s"
        .formatted(table.keyList(), INLINE_BYTES, withJson(table));
  }

  @Override
  public Json json(Table table, ResultSet row, Key key) throws SQLException {
    int next = key.parts().size() + 1;
    byte[] inline = row.getBytes(next + 1);
    if (inline != null) {
      return Json.of(inline);
    }
    Connection connection = row.getStatement().getConnection();
    return new Json(row.getLong(next), out -> copy(connection, table, key, out));
  }

  private static void copy(Connection connection, Table table, Key key, OutputStream out)
      throws IOException, SQLException {
    String sql =
        ("SELECT substring(j.b FROM start FOR %s) FROM (SELECT j.b FROM %s WHERE %s OFFSET 0) j,"
                + " generate_series(1, octet_length(j.b), %1$s) start")
            .formatted(PIECE_BYTES, withJson(table), table.compare("=", key).sql());
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int index = 0;
      for (Serializable value : key.values()) {
        statement.setObject(++index, value);
      }
      statement.setFetchSize(4);
      try (ResultSet pieces = statement.executeQuery()) {
        while (pieces.next()) {
          out.write(pieces.getBytes(1));
        }
      }
    }
  }

  /** The table beside {@code j.b}, each row's JSON in UTF-8. OFFSET 0 has it made only once. */
  private static String withJson(Table table) {
    String fields =
        table.columns().stream()
            .map(column -> value(column) + " AS " + Table.quote(column.name()))
            .collect(joining(", "));
    return ("%s t, LATERAL (SELECT convert_to(row_to_json(r.*)::text, 'UTF8') AS b"
            + " FROM (SELECT %s) r OFFSET 0) j")
        .formatted(table.sql(), fields);
  }

  private static String value(Table.Column column) {
    String name = "t." + Table.quote(column.name());
    return column.type().equals("bytea")
        ? "replace(encode(" + name + ", 'base64'), chr(10), '')"
        : name;
  }
}
