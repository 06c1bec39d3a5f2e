package io.sluice.registry.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.registry.Unavailable;
import io.sluice.registry.contents.Stored;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.ibatis.migration.MigrationException;
import org.jspecify.annotations.Nullable;

/** The registry's tables, which are created by the first write. Thread-safe. */
public final class Database implements AutoCloseable {
  private static final int CONNECTIONS = 8;
  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(10);

  /** The classes of SQLSTATE for a wrong login, database, schema or grant. */
  private static final String MISCONFIGURED = "28...|3D...|3F...|42501";

  private final Engine engine;

  /** Writers wait here and not on connections, which the writer may need for reading. */
  private final ReentrantLock writer = new ReentrantLock(true);

  private @Nullable HikariDataSource pool;
  private volatile boolean current;

  Database(Engine engine) {
    this.engine = engine;
  }

  /** Runs queries that need not agree with one another; gives {@code absent} if no tables exist. */
  public <T extends @Nullable Object> T read(T absent, Sql.Work<T> work) {
    return exists() ? connected(connection -> work.on(new Sql(connection))) : absent;
  }

  /** Runs queries that all see one instant. The tables must exist. */
  <T> T snapshot(Sql.Work<T> work) {
    return connected(
        connection -> {
          connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
          return transaction(connection, work);
        });
  }

  /** Runs a transaction while no other thread or process writes. */
  public <T> T write(Sql.Work<T> work) {
    writer.lock();
    try {
      if (!exists()) {
        migrate();
      }
      Sql.Work<T> locked =
          sql -> {
            sql.update("UPDATE sluice_head SET generation = generation");
            // A later Sluice may have migrated the tables while this process was running.
            Stored.requireKnown(Migrations.format(engine, sql), engine.place());
            return work.on(sql);
          };
      return connected(connection -> transaction(connection, locked));
    } finally {
      writer.unlock();
    }
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }

  private boolean exists() {
    if (!current && !engine.absent()) {
      long format = connected(connection -> Migrations.format(engine, new Sql(connection)));
      Stored.requireKnown(format, engine.place());
      if (format == Stored.FORMAT) {
        current = true;
      } else if (format > 0) {
        migrate();
      }
    }
    return current;
  }

  private void migrate() {
    try {
      engine.exclusively(() -> Migrations.run(engine));
      current = true;
    } catch (IOException | SQLException | MigrationException e) {
      throw new Failure(
          "the registry at %s cannot be created or upgraded (%s): check that you may write there"
              .formatted(engine.place(), e.getMessage()),
          e);
    }
  }

  private interface Use<T extends @Nullable Object> {
    T of(Connection connection) throws SQLException;
  }

  private <T extends @Nullable Object> T connected(Use<T> use) {
    try (Connection connection = pool().getConnection()) {
      return use.of(connection);
    } catch (PoolInitializationException e) {
      throw explained(Objects.requireNonNullElse(e.getCause(), e));
    } catch (SQLException e) {
      throw explained(e);
    }
  }

  /** The pool rolls back what is not committed. */
  private static <T> T transaction(Connection connection, Sql.Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    T result = work.on(new Sql(connection));
    connection.commit();
    return result;
  }

  private synchronized HikariDataSource pool() {
    if (pool == null) {
      HikariConfig config = new HikariConfig();
      config.setDataSource(engine.connections());
      config.setMaximumPoolSize(CONNECTIONS);
      config.setMinimumIdle(1);
      config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
      pool = new HikariDataSource(config);
    }
    return pool;
  }

  private RuntimeException explained(Throwable cause) {
    String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return cause instanceof SQLException e && String.valueOf(e.getSQLState()).matches(MISCONFIGURED)
        ? new Refusal(
            "the registry at %s refuses (%s): check url, user and password under `registry`"
                .formatted(engine.place(), reason),
            e)
        : new Unavailable(engine.place(), reason, cause);
  }
}
