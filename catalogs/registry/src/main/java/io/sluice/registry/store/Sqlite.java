package io.sluice.registry.store;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** A database file, for the processes of one host. */
record Sqlite(Path file) implements Engine {
  static final String PREFIX = "jdbc:sqlite:";

  private static final int BUSY_MILLIS = 120_000;

  static Sqlite at(String url) {
    String path = url.substring(PREFIX.length());
    if (path.isEmpty() || path.startsWith(":") || path.startsWith("file:")) {
      throw new Refusal("registry.url must name a file, as in jdbc:sqlite:lake/registry.db");
    }
    return new Sqlite(Path.of(path).toAbsolutePath());
  }

  @Override
  public String place() {
    return file.toString();
  }

  @Override
  public boolean absent() {
    return Files.notExists(file);
  }

  @Override
  public DataSource connections() {
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl(PREFIX + file.toUri());
    source.setBusyTimeout(BUSY_MILLIS);
    return source;
  }

  @Override
  public String countTables() {
    return "SELECT count(*) FROM sqlite_master WHERE name = ?";
  }

  @Override
  public void exclusively(Runnable work) throws IOException, SQLException {
    Path folder = Objects.requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path lock = file.resolveSibling(file.getFileName() + ".lock");
    // A file lock keeps out other processes only.
    synchronized (Sqlite.class) {
      try (FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        try (Connection connection = connections().getConnection()) {
          new Sql(connection).list("PRAGMA journal_mode = WAL", row -> row.getString(1));
        }
        work.run();
      }
    }
  }
}
