package io.sluice.registry.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.registry.contents.Stored;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.ibatis.migration.Change;
import org.apache.ibatis.migration.MigrationLoader;
import org.apache.ibatis.migration.operations.UpOperation;
import org.apache.ibatis.migration.options.DatabaseOperationOption;
import org.jspecify.annotations.Nullable;

/** The scripts that bring a database to each format, {@code format-N.sql} beside this class. */
final class Migrations implements MigrationLoader {
  private static final String CHANGELOG = "sluice_changelog";

  private Migrations() {}

  /** The database's format; 0 if it holds no registry. */
  static long format(Engine engine, Sql sql) throws SQLException {
    return sql.number(engine.countTables(), CHANGELOG) == 0
        ? 0
        : sql.number("SELECT coalesce(max(id), 0) FROM " + CHANGELOG);
  }

  /** Runs the scripts that the database lacks. The caller keeps other processes out. */
  static void run(Engine engine) {
    DatabaseOperationOption option = new DatabaseOperationOption();
    option.setChangelogTable(CHANGELOG);
    option.setThrowWarning(false);
    new UpOperation().operate(engine.connections()::getConnection, new Migrations(), option, null);
  }

  @Override
  public List<Change> getMigrations() {
    List<Change> changes = new ArrayList<>();
    for (int format = 1; format <= Stored.FORMAT; format++) {
      Change change = new Change(BigDecimal.valueOf(format));
      change.setFilename("format-" + format + ".sql");
      change.setDescription("format " + format);
      changes.add(change);
    }
    return changes;
  }

  @Override
  public Reader getScriptReader(Change change, boolean undo) {
    return new InputStreamReader(
        Objects.requireNonNull(Migrations.class.getResourceAsStream(change.getFilename())), UTF_8);
  }

  @Override
  public @Nullable Reader getBootstrapReader() {
    return null;
  }

  @Override
  public @Nullable Reader getOnAbortReader() {
    return null;
  }
}
