package io.sluice.jdbc;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.sluice.jdbc.Dialect.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One query's rows as JSON, made from the server's text so that no value passes through a Java
 * type. The server makes a large row's JSON itself, which is then fetched in pieces.
 */
final class PostgresRows implements Dialect.Rows {
  /** A row with more text is large, which bounds the memory of any fetch. */
  private static final int INLINE_BYTES = 16 << 10;

  private static final int PIECE_BYTES = 1 << 20;
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);

  private final Table table;
  private final List<PostgresCell> cells;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private @Nullable JsonGenerator json;

  PostgresRows(Table table) {
    this.table = table;
    this.cells = table.columns().stream().map(PostgresCell::of).toList();
  }

  /** After the key come a large row's size, and the cells. OFFSET 0 has each made only once. */
  @Override
  public String select() {
    StringJoiner shown = new StringJoiner(", ");
    StringJoiner texts = new StringJoiner(", ");
    StringJoiner size = new StringJoiner(" + ").add("0::int8");
    for (int i = 0; i < cells.size(); i++) {
      PostgresCell cell = cells.get(i);
      if (cell.bounded()) {
        shown.add(cell.sql());
      } else {
        shown.add("CASE WHEN j.small THEN j.c" + i + " END");
        texts.add(cell.sql() + " AS c" + i);
        size.add("coalesce(octet_length(v.c" + i + "), 0)");
      }
    }
    return ("SELECT %s, CASE WHEN NOT j.small THEN (SELECT octet_length(w.b) FROM %s) END, %s"
            + " FROM %s t, LATERAL (SELECT v.*, %s <= %s AS small"
            + " FROM (SELECT %s OFFSET 0) v OFFSET 0) j")
        .formatted(table.keyList(), wholeRow(), shown, table.sql(), size, INLINE_BYTES, texts);
  }

  @Override
  public Json json(ResultSet row, Key key) throws SQLException {
    int index = key.parts().size() + 1;
    long large = row.getLong(index);
    if (large > 0) {
      Connection connection = row.getStatement().getConnection();
      return Json.later(large, out -> copy(connection, key, out));
    }
    text.reset();
    try {
      json = json == null ? JSON.createGenerator(text) : json;
      json.writeStartObject();
      for (PostgresCell cell : cells) {
        cell.write(row, ++index, json);
      }
      json.writeEndObject();
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Json.of(text.toByteArray());
  }

  private void copy(Connection connection, Key key, OutputStream out)
      throws IOException, SQLException {
    String sql =
        ("SELECT substring(j.b FROM start FOR %s)"
                + " FROM (SELECT w.b FROM %s t, LATERAL %s WHERE %s OFFSET 0) j,"
                + " generate_series(1, octet_length(j.b), %1$s) start")
            .formatted(PIECE_BYTES, table.sql(), wholeRow(), table.compare("=", key).sql());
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

  /** A subquery that has the JSON of the row {@code t}, in UTF-8, as {@code w.b}. */
  private String wholeRow() {
    String fields =
        table.columns().stream()
            .map(column -> PostgresCell.value(column) + " AS " + Table.quote(column.name()))
            .collect(joining(", "));
    return "(SELECT convert_to(row_to_json(r.*)::text, 'UTF8') AS b FROM (SELECT %s) r OFFSET 0) w"
        .formatted(fields);
  }
}
