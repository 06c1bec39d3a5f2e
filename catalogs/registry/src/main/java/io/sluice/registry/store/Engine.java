package io.sluice.registry.store;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;

/** All that differs between the databases. */
sealed interface Engine permits Sqlite, Postgres {
  static Engine of(Map<String, String> settings) {
    String url = settings.getOrDefault("url", "");
    if (url.startsWith(Sqlite.PREFIX)) {
      return Sqlite.at(url);
    }
    if (url.startsWith(Postgres.PREFIX)) {
      return Postgres.at(url, settings);
    }
    throw new Refusal(
        "registry.url must start with jdbc:sqlite:, jdbc:postgresql:, http:// or https://");
  }

  /** Names the database in messages; holds no credentials. */
  String place();

  /** Whether connecting would create the database. */
  boolean absent();

  DataSource connections();

  /** A query for how many tables have the name that it is given. */
  String countTables();

  /** Creates the database if need be, and runs the work while no other process does the same. */
  void exclusively(Runnable work) throws IOException, SQLException;
}
