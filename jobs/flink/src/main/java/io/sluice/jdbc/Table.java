package io.sluice.jdbc;

import static java.util.stream.Collectors.joining;

import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import io.sluice.pipeline.Source.Jdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's table as the database describes it. Only the database's own names, quoted, reach SQL.
 *
 * @param key the cursor, then the other columns of the primary key
 */
record Table(Name name, List<Column> columns, List<String> key) {
  record Name(@Nullable String schema, String table) {
    String sql() {
      return (schema == null ? "" : quote(schema) + ".") + quote(table);
    }

    @Override
    public String toString() {
      return (schema == null ? "" : schema + ".") + table;
    }
  }

  record Column(String name, String type) {}

  /**
   * Looks a table up.
   *
   * @throws Refusal if it does not exist, or lacks the cursor or a primary key
   */
  static Table describe(Database database, Jdbc source) throws SQLException {
    Connection connection = database.getOrEstablishConnection();
    Map<String, Name> names = tables(connection);
    Name name = names.get(choose("table", source.table(), names.keySet(), Database.nameOf(source)));
    List<Column> columns = columns(connection, Objects.requireNonNull(name));
    String cursor =
        choose(
            "cursor", source.cursor(), columns.stream().map(Column::name).toList(), name.table());

    SortedMap<Integer, String> primary = new TreeMap<>();
    try (ResultSet keys =
        connection.getMetaData().getPrimaryKeys(null, name.schema(), name.table())) {
      while (keys.next()) {
        primary.put(keys.getInt("KEY_SEQ"), keys.getString("COLUMN_NAME"));
      }
    }
    if (primary.isEmpty()) {
      throw new Refusal(
          name
              + " has no primary key, so a row that was loaded cannot be told from a new one:"
              + " add one, or read a table that has one");
    }
    database.release();
    return new Table(
        name,
        columns,
        Stream.concat(Stream.of(cursor), primary.values().stream()).distinct().toList());
  }

  /** This table with the columns that it has now. */
  Table refreshed(Database database) throws SQLException {
    return new Table(name, columns(database.getOrEstablishConnection(), name), key);
  }

  String sql() {
    return name.sql();
  }

  String cursor() {
    return keyList(1);
  }

  String keyList() {
    return keyList(key.size());
  }

  /** Compares as many of the key's columns as the place has parts. */
  Condition compare(String operator, Key place) {
    int parts = place.parts().size();
    return new Condition(
        "(%s) %s (%s)"
            .formatted(
                keyList(parts), operator, String.join(", ", Collections.nCopies(parts, "?"))),
        place.values());
  }

  Condition cursorIs(String nullness) {
    return new Condition(cursor() + " IS " + nullness, List.of());
  }

  static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  private String keyList(int parts) {
    return key.stream().limit(parts).map(column -> "t." + quote(column)).collect(joining(", "));
  }

  /** The tables and views by their full names, and those of the current schema by short ones. */
  private static Map<String, Name> tables(Connection connection) throws SQLException {
    Map<String, Name> names = new HashMap<>();
    String current = connection.getSchema();
    String[] kinds = {"TABLE", "PARTITIONED TABLE", "VIEW", "MATERIALIZED VIEW", "FOREIGN TABLE"};
    try (ResultSet tables = connection.getMetaData().getTables(null, null, "%", kinds)) {
      while (tables.next()) {
        Name name = new Name(tables.getString("TABLE_SCHEM"), tables.getString("TABLE_NAME"));
        names.put(name.toString(), name);
        if (current != null && current.equals(name.schema())) {
          names.put(name.table(), name);
        }
      }
    }
    return names;
  }

  private static List<Column> columns(Connection connection, Name name) throws SQLException {
    List<Column> columns = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + name.sql() + " LIMIT 0")) {
      ResultSetMetaData shape = none.getMetaData();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        columns.add(new Column(shape.getColumnLabel(i), shape.getColumnTypeName(i)));
      }
    }
    return columns;
  }

  /** The name as it is written, or else the only one that differs from that by case. */
  private static String choose(String kind, String wanted, Collection<String> known, String place) {
    List<String> alike = known.stream().filter(wanted::equalsIgnoreCase).toList();
    if (!alike.contains(wanted) && alike.size() != 1) {
      throw new Refusal(Names.unknown(kind, wanted, known)).within(place);
    }
    return alike.size() == 1 ? alike.get(0) : wanted;
  }
}
