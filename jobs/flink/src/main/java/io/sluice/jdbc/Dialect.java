package io.sluice.jdbc;

import io.sluice.errors.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  Rows rows(Table table);

  /** How many rows may be held at once, whatever their size. */
  int rowsHeld();

  /** How one query selects and reads a table's rows. */
  interface Rows {
    /** The query up to its conditions, with the table as {@code t} and its key first. */
    String select();

    /** Reads the current row. */
    Json json(ResultSet row, Key key) throws SQLException;
  }

  /**
   * A row's JSON text. It can be written until its query's transaction ends.
   *
   * @param held the text, if it has been fetched
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Json(long size, Content content, byte @Nullable [] held) {
    static Json of(byte[] bytes) {
      return new Json(bytes.length, out -> out.write(bytes), bytes);
    }

    static Json later(long size, Content content) {
      return new Json(size, content, null);
    }

    byte[] bytes() throws IOException, SQLException {
      if (held != null) {
        return held;
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream((int) size);
      content.writeTo(out);
      return out.toByteArray();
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
