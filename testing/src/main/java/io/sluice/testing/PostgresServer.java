package io.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Postgres of its own on loopback, which asks for {@link #USER} and {@link #PASSWORD}. */
public final class PostgresServer implements AutoCloseable {
  public static final String USER = "sluice";
  public static final String PASSWORD = "postgres-test-secret";

  /** Postgres refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static final String UNPRIVILEGED = "nobody";

  private final Path home;
  private final int port = Services.freePort();
  private int databases;

  private PostgresServer(Path home) {
    this.home = home;
  }

  public static PostgresServer start() throws IOException, InterruptedException {
    Path home = Files.createTempDirectory("sluice-postgres");
    Files.writeString(home.resolve("password"), PASSWORD);
    if (ROOT) {
      Files.setOwner(
          home,
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
    }
    PostgresServer server = new PostgresServer(home);
    server.run(
        "initdb", "-U", USER, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N");
    server.resume();
    return server;
  }

  /** Creates an empty database and gives its JDBC URL, which holds no credentials. */
  public synchronized String newDatabase() throws SQLException {
    String name = "test" + ++databases;
    try (Connection connection = connect(url("postgres"));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return url(name);
  }

  /** Creates an empty database and gives the settings of a registry in it. */
  public Map<String, String> newRegistry() throws SQLException {
    return Map.of("url", newDatabase(), "user", USER, "password", PASSWORD);
  }

  public Connection connect(String url) throws SQLException {
    return DriverManager.getConnection(url, USER, PASSWORD);
  }

  /** Stops the server and keeps its data, as an outage would. */
  public void stop() throws IOException, InterruptedException {
    run("pg_ctl", "stop", "-m", "fast");
  }

  /** Starts the server again on the same port. */
  public void resume() throws IOException, InterruptedException {
    String options = "-h 127.0.0.1 -k '' -F -N 200 -p " + port;
    run("pg_ctl", "start", "-l", "log", "-t", "300", "-o", options);
  }

  @Override
  public void close() throws IOException {
    try {
      stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    Services.deleteAll(home);
  }

  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("runuser", "-u", UNPRIVILEGED, "--"));
    }
    command.addAll(List.of(Services.program(program), "-D", "data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }
}
