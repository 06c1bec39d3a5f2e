package io.sluice.jdbc;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.sluice.json.JsonText;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * One column on its way from Postgres's text to JSON, as {@code to_json} would give it. The common
 * types are converted here, since that takes the server a third of the time.
 *
 * @param sql its value, with the table as {@code t}
 * @param bounded whether every value is short
 */
record PostgresCell(SerializedString name, String sql, boolean bounded, Form form) {
  /** What the text stands for. */
  enum Form {
    NUMBER,
    BOOLEAN,
    TIMESTAMP,
    STRING,
    JSON
  }

  static PostgresCell of(Table.Column column) {
    SerializedString name = new SerializedString(column.name());
    String value = value(column);
    return switch (column.type()) {
      case "int2", "int4", "int8", "smallserial", "serial", "bigserial", "float4", "float8" ->
          new PostgresCell(name, value, true, Form.NUMBER);
      case "bool" -> new PostgresCell(name, value, true, Form.BOOLEAN);
      case "timestamp", "timestamptz" -> new PostgresCell(name, value, true, Form.TIMESTAMP);
      case "uuid", "date" -> new PostgresCell(name, value, true, Form.STRING);
      case "numeric" -> new PostgresCell(name, value + "::text", false, Form.NUMBER);
      case "text", "varchar", "bytea" ->
          new PostgresCell(name, value + "::text", false, Form.STRING);
      default -> new PostgresCell(name, "to_json(" + value + ")::text", false, Form.JSON);
    };
  }

  /** The column's value as an event has it. */
  static String value(Table.Column column) {
    String name = "t." + Table.quote(column.name());
    return column.type().equals("bytea")
        ? "replace(encode(" + name + ", 'base64'), chr(10), '')"
        : name;
  }

  /** The connection must take results as text, in UTC. */
  void write(ResultSet row, int index, JsonGenerator json) throws IOException, SQLException {
    json.writeFieldName(name);
    if (form == Form.STRING) {
      byte[] utf8 = row.getBytes(index);
      if (utf8 == null) {
        json.writeNull();
      } else {
        JsonText.writeString(json, utf8, 0, utf8.length);
      }
      return;
    }
    String text = row.getString(index);
    if (text == null) {
      json.writeNull();
    } else if (form == Form.BOOLEAN) {
      json.writeBoolean(text.equals("t"));
    } else if (form == Form.TIMESTAMP) {
      json.writeString(iso(text));
    } else if (form == Form.JSON || Character.isDigit(text.charAt(text.length() - 1))) {
      json.writeRawValue(text);
    } else {
      json.writeString(text);
    }
  }

  /** Leaves {@code infinity} as it is, and the {@code BC} that may follow a time. */
  private static String iso(String time) {
    int space = time.indexOf(' ');
    if (space < 0) {
      return time;
    }
    StringBuilder iso = new StringBuilder(time);
    iso.setCharAt(space, 'T');
    int zone = time.indexOf('+');
    return (zone < 0 ? iso : iso.insert(zone + "+00".length(), ":00")).toString();
  }
}
