package io.sluice.jdbc;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What differs between databases: how to connect, and how a row becomes JSON. */
sealed interface Dialect permits Postgres, Sqlite {
  static Dialect of(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return new Postgres();
    }
    if (url.startsWith("jdbc:sqlite:")) {
      return new Sqlite();
    }
    throw new Refusal("a jdbc source's url must start with jdbc:postgresql: or jdbc:sqlite:");
  }

  String driver();

  /** The driver's properties that reading relies on. */
  Map<String, String> properties();

  void prepare(Connection connection) throws SQLException;

  /** A key's part, such that to bind it gives the very same value. */
  Key.Part part(ResultSet row, int column) throws SQLException;

  /** A query up to its conditions, with the table as {@code t} and its key as the first columns. */
  String select(Table table);

  /** Reads the current row of a {@link #select}. */
  Json json(Table table, ResultSet row, Key key) throws SQLException;

  /** A row's JSON text. It can be written until its query's transaction ends. */
  record Json(long size, Content content) {
    static Json of(byte[] bytes) {
      return new Json(bytes.length, out -> out.write(bytes));
    }
  }

  /** Bytes that may have yet to be fetched. */
  interface Content {
    void writeTo(OutputStream out) throws IOException, SQLException;
  }

  /** The key in the first columns of the current row. */
  default Key key(ResultSet row, int parts) throws SQLException {
    Key.Part[] key = new Key.Part[parts];
    for (int i = 0; i < parts; i++) {
      key[i] = part(row, i + 1);
    }
    return new Key(List.of(key));
  }
}
