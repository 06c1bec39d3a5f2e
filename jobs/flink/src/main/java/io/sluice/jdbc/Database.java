package io.sluice.jdbc;

import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.pipeline.Source.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.connector.jdbc.JdbcConnectionOptions;
import org.apache.flink.connector.jdbc.JdbcConnectionOptions.JdbcConnectionOptionsBuilder;
import org.apache.flink.connector.jdbc.datasource.connections.SimpleJdbcConnectionProvider;
import org.jspecify.annotations.Nullable;

/** A source's connection, made on first use, and the wording of its errors. */
final class Database extends SimpleJdbcConnectionProvider {
  private static final long serialVersionUID = 1L;

  private final Jdbc source;
  private transient volatile @Nullable Connection prepared;

  Database(Jdbc source) {
    super(options(source));
    this.source = source;
  }

  /** The database's own name. With no host or credentials in it, it outlasts a change of those. */
  static String nameOf(Jdbc source) {
    String place = source.url().split("[?;]", 2)[0];
    return place.substring(Math.max(place.lastIndexOf('/'), place.lastIndexOf(':')) + 1);
  }

  Dialect dialect() {
    return Dialect.of(source.url());
  }

  @Override
  public Connection getOrEstablishConnection() throws SQLException {
    Connection connection = prepared;
    if (connection != null && !connection.isClosed()) {
      return connection;
    }
    try {
      connection = super.getOrEstablishConnection();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("a JDBC driver is missing from the build", e);
    }
    dialect().prepare(connection);
    connection.setAutoCommit(false);
    prepared = connection;
    return connection;
  }

  /** Ends a transaction, so that the next query sees what has been committed since. */
  void release() throws SQLException {
    getOrEstablishConnection().rollback();
  }

  /** Ends a query that another thread waits for. */
  void abort() throws SQLException {
    Connection connection = prepared;
    if (connection != null) {
      connection.abort(Runnable::run);
    }
  }

  @Override
  public void close() {
    closeConnection();
  }

  /** Whether the error is of a lost connection, a restart, a full server or a conflict. */
  static boolean mayPass(SQLException e) {
    return hasState(e, "08", "40", "53", "57P")
        || String.valueOf(e.getMessage()).contains("SQLITE_BUSY");
  }

  /** The error for a person. It has no cause, since drivers repeat the URL and its password. */
  RuntimeException failure(SQLException e) {
    String problem = problem(e);
    return hasState(e, "28", "3D", "42")
        ? new Refusal(problem + ": check the source's url, user, password and cursor")
        : new Failure(problem + ": check that it is up and that url is right, then run again");
  }

  String problem(SQLException e) {
    return "cannot read %s in the database %s (%s)"
        .formatted(
            source.table(),
            nameOf(source),
            Objects.toString(e.getMessage(), "no reason given")
                .replace(source.url(), "its url")
                .replaceAll("\\s+", " "));
  }

  private static boolean hasState(SQLException e, String... classes) {
    return Stream.of(classes).anyMatch(String.valueOf(e.getSQLState())::startsWith);
  }

  private static JdbcConnectionOptions options(Jdbc source) {
    Dialect dialect = Dialect.of(source.url());
    if (source.url().matches("[^?]*//[^?]*@.*")) {
      throw new Refusal("a jdbc source's url cannot hold USER:PASSWORD@: set user and password");
    }
    Map<String, String> properties = new HashMap<>(source.properties());
    properties.putAll(dialect.properties());
    JdbcConnectionOptionsBuilder options =
        new JdbcConnectionOptionsBuilder().withUrl(source.url()).withDriverName(dialect.driver());
    properties.forEach(options::withProperty);
    return options.build();
  }
}
