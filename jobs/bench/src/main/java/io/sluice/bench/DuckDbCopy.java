package io.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** DuckDB's copy of the events to one Parquet file. It validates nothing and commits nothing. */
public final class DuckDbCopy {
  private DuckDbCopy() {}

  /** Takes the folder of the events and the folder to write in. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (FROM read_json(%s, format = 'newline_delimited')) TO %s (COMPRESSION zstd)"
              .formatted(
                  literal(Path.of(arguments[0], "*.jsonl")), literal(file(Path.of(arguments[1])))));
    }
  }

  static Written written(Path run) throws IOException, SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet count =
            statement.executeQuery(
                "SELECT count(*) FROM read_parquet(" + literal(file(run)) + ")")) {
      count.next();
      return new Written(count.getLong(1), Files.size(file(run)));
    }
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    // DuckDB works outside the Java heap, so this is its form of the same limit.
    settings.setProperty("memory_limit", "1GiB");
    settings.setProperty("preserve_insertion_order", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  private static Path file(Path run) {
    return run.resolve("orders.parquet");
  }

  private static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
