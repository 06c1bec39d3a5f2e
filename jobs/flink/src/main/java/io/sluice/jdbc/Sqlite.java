package io.sluice.jdbc;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Map;

/** In SQLite each value has a type of its own: integer, real, text or blob. */
final class Sqlite implements Dialect {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public String driver() {
    return "org.sqlite.JDBC";
  }

  /** Read-only, so that a mistyped path makes no file. */
  @Override
  public Map<String, String> properties() {
    return Map.of("open_mode", "1", "busy_timeout", "30000");
  }

  @Override
  public void prepare(Connection connection) {}

  @Override
  public Key.Part part(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value == null) {
      throw new Refusal(
          "a row has no value in its primary key %s, so it cannot be told from others: give it one"
              .formatted(row.getMetaData().getColumnLabel(column)));
    }
    return Key.Part.of(value);
  }

  @Override
  public Rows rows(Table table) {
    return new Rows() {
      @Override
      public String select() {
        return "SELECT %s, t.* FROM %s t".formatted(table.keyList(), table.sql());
      }

      @Override
      public Json json(ResultSet row, Key key) throws SQLException {
        return object(row, key);
      }
    };
  }

  @Override
  public int rowsHeld() {
    return 1;
  }

  private static Json object(ResultSet row, Key key) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    ObjectNode object = JSON.createObjectNode();
    for (int i = key.parts().size() + 1; i <= columns.getColumnCount(); i++) {
      object.putPOJO(columns.getColumnLabel(i), row.getObject(i));
    }
    try {
      return Json.of(JSON.writeValueAsBytes(object));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
