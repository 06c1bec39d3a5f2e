package io.sluice.cli.run;

import static io.sluice.cli.run.Project.range;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.testing.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTest {
  private static final String CREATE = "CREATE TABLE orders (id integer PRIMARY KEY, at integer)";

  @TempDir Path folder;

  @Test
  void aRunGoesOnFromTheLedgerAndNamesRowsThatItCannotReach() throws Exception {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    Project project = project(url, PostgresServer.PASSWORD);
    sql(url, CREATE, "INSERT INTO orders VALUES (0, 1), (2, 3)");
    assertThat(project.run().read()).isEqualTo(2);

    sql(url, "INSERT INTO orders VALUES (1, 2), (3, NULL)");
    Project.Result second = project.run();

    assertThat(second.status()).isEqualTo(1);
    assertThat(second.err()).contains("have no at");
    assertThat(project.ids()).isEqualTo(range(0, 3));
    assertThat(project.rows("events.orders"))
        .extracting(row -> row.getField("_source") + "@" + row.getField("_offset"))
        .containsExactlyInAnyOrder(
            "jdbc:shop.db/orders@0", "jdbc:shop.db/orders@1", "jdbc:shop.db/orders@2");
  }

  @Test
  void aTableWithNoPrimaryKeyIsRefusedBeforeAnythingIsWritten() throws Exception {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    sql(url, "CREATE TABLE orders (id integer, at integer)");

    Project.Result result = project(url, PostgresServer.PASSWORD).run();

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("orders has no primary key");
    assertThat(folder.resolve("lake/registry.db")).doesNotExist();
  }

  @Test
  @Tag("services")
  void followsPostgresThroughALateCommitAndAnOutage() throws Exception {
    try (PostgresServer server = PostgresServer.start()) {
      String url = server.newDatabase();
      Project.Result denied = project(url, "not-the-password").run();
      assertThat(denied.status()).isEqualTo(2);
      assertThat(denied.err()).contains("password").doesNotContain("not-the-password");

      Project project = project(url, PostgresServer.PASSWORD);
      sql(url, CREATE, "INSERT INTO orders SELECT i, i FROM generate_series(1, 2999) i");
      try (Following job = new Following(project)) {
        job.until(() -> project.ids().size() == 2999);
        sql(url, "INSERT INTO orders VALUES (0, 0)");
        job.until(() -> job.judged() == 3000);

        server.stop();
        job.until(() -> job.said.stream().anyMatch(notice -> notice.contains("trying again")));
        server.resume();
        sql(
            url,
            "ALTER TABLE orders ADD in1 text",
            "INSERT INTO orders VALUES (3000, 3000, 'new')");
        job.until(() -> job.judged() == 3001);

        assertThat(job.stop().total().written()).isEqualTo(3001);
      }
      assertThat(project.run().read()).isZero();
      assertThat(project.ids()).isEqualTo(range(0, 3001));
      assertThat(project.rows("events.orders")).anyMatch(row -> "new".equals(row.getField("in1")));
    }
  }

  private Project project(String url, String password) throws IOException {
    return new Project(
        folder,
        ("{jdbc: {url: '%s', user: %s, password: %s, table: orders, cursor: at, lag: 1h},"
                + " identify: {subject: orders, version: latest}}")
            .formatted(url, PostgresServer.USER, password),
        Following.QUICK_COMMITS);
  }

  private static void sql(String url, String... statements) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(url, PostgresServer.USER, PostgresServer.PASSWORD);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
