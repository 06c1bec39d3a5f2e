package io.sluice.registry.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.errors.Refusal;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.postgresql.ds.PGSimpleDataSource;

/** A database that any number of hosts share. */
record Postgres(String place, PGSimpleDataSource connections) implements Engine {
  static final String PREFIX = "jdbc:postgresql:";

  /** "sluice" in ASCII. */
  private static final long MIGRATION_LOCK = 0x736c75696365L;

  private static final int SOCKET_SECONDS = 120;

  /** The driver logs a URL that it cannot parse, so it never sees the part with credentials. */
  static Postgres at(String url, Map<String, String> settings) {
    String[] parts = url.split("\\?", 2);
    if (parts[0].matches("(?s).*[@=].*")) {
      throw malformed();
    }
    PGSimpleDataSource source = new PGSimpleDataSource();
    try {
      source.setURL(parts[0]);
      source.setApplicationName("sluice");
      source.setSocketTimeout(SOCKET_SECONDS);
      for (String parameter : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
        String[] pair = parameter.split("=", 2);
        source.setProperty(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8));
      }
    } catch (IllegalArgumentException | SQLException quotesTheUrl) {
      throw malformed();
    }
    Optional.ofNullable(settings.get("user")).ifPresent(source::setUser);
    Optional.ofNullable(settings.get("password")).ifPresent(source::setPassword);
    return new Postgres(parts[0], source);
  }

  @Override
  public boolean absent() {
    return false;
  }

  @Override
  public String countTables() {
    return "SELECT count(to_regclass(CAST(? AS TEXT)))";
  }

  @Override
  public void exclusively(Runnable work) throws SQLException {
    try (Connection holder = connections.getConnection()) {
      new Sql(holder).list("SELECT pg_advisory_lock(?)", row -> true, MIGRATION_LOCK);
      work.run();
    }
  }

  private static Refusal malformed() {
    return new Refusal(
        "registry.url must be like jdbc:postgresql://HOST:PORT/DATABASE; give credentials as registry.user and registry.password");
  }
}
