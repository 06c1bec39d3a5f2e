package io.sluice.cli.run;

import static io.sluice.cli.run.Project.IDENTIFY;
import static io.sluice.cli.run.Project.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.catalog.MovableFileIO;
import io.sluice.cli.Sluice;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens and continues the lakes that earlier versions wrote. A kept lake is never changed or
 * removed: if this fails, the code has to learn to read it again.
 */
class EarlierLakesTest {
  private static final Path KEPT = Sluice.ROOT.resolve("jobs/cli/src/test/lakes");
  private static final String NEW_LAKE = "sluice.keep-lake";
  private static final String LARGE = "{\"v\":1,\"in1\":\"" + "x".repeat(3000) + "\"}";

  @TempDir Path folder;

  static List<Path> lakes() throws IOException {
    try (Stream<Path> lakes = Files.list(KEPT)) {
      return lakes.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("lakes")
  void opensAndContinues(Path kept) throws Exception {
    try (FileSystem zip = FileSystems.newFileSystem(kept)) {
      Instant written = Files.getLastModifiedTime(zip.getPath("schemas")).toInstant();
      assumeTrue(Instant.now().isAfter(written), "Iceberg takes no commit dated before the last");
      copy(zip.getPath("/"), folder);
    }
    Project project = project();

    JsonNode status = project.sluice("status", "--json").exits(0).json().get(0);
    assertThat(status.get("unfinished").asBoolean()).isTrue();
    assertThat(project.run().read()).isZero();
    assertThat(project.ids()).isEqualTo(range(0, 16));
    assertThat(project.rows("sluice.table_metadata")).hasSize(2);
    assertThat(project.rows("sluice.sidelined"))
        .extracting(row -> row.getField("reason"), row -> row.getField("status"))
        .containsExactlyInAnyOrder(
            tuple("malformed", "dropped"),
            tuple("unknown_schema", "replayed"),
            tuple("over_limit", "open"),
            tuple("unknown_schema", "open"));

    assertThat(project.sluice("sideline", "show", "--reason", "over_limit", "--raw").exits(0).out())
        .isEqualTo(LARGE + "\n");

    project.schema(3);
    project.appendOrders("a.jsonl", 16, 18, 3);
    project.append("b.csv", "1,18,x\n");
    sql("INSERT INTO orders VALUES (19, 1)");
    assertThat(project.run().read()).isEqualTo(4);
    project.sluice("maintain").exits(0);

    assertThat(project.ids()).isEqualTo(range(0, 21));
    assertThat(project.rows("sluice.table_metadata")).hasSize(3);
    project.sluice("status", "--audit").exits(0);
  }

  /**
   * Writes a lake to keep, under the name that the property gives. It has every kind of position
   * that needs no server, entries of every status, merged and unmerged files, and a last commit
   * that was cut short.
   */
  @Test
  @EnabledIfSystemProperty(named = NEW_LAKE, matches = ".+")
  void keep() throws Exception {
    Project project = project();
    sql("CREATE TABLE orders (id INTEGER PRIMARY KEY, v INTEGER)");
    sql("INSERT INTO orders VALUES (0, 1), (1, 1)");
    project.appendOrders("a.jsonl", 2, 5, 1);
    project.appendOrders("a.jsonl", 5, 6, 2);
    project.append("a.jsonl", "{broken\n" + LARGE + "\n{\"v\":3,\"id\":20}\n");
    project.append("b.csv", "v,id,in1\n1,6,x\n1,7,x\n");
    project.run().summary();
    project.schema(2);
    project.append("a.jsonl", "{\"v\":1,\"id\":\"8\"}\n");
    project.appendOrders("a.jsonl", 9, 12, 2);
    project.run().summary();
    project.sluice("sideline", "drop", "--reason", "malformed", "--yes").exits(0);
    project.sluice("maintain").exits(0);
    project.appendOrders("a.jsonl", 12, 16, 2);
    MovableFileIO.fill("events/orders/metadata");
    try {
      assertThat(project.run().err()).contains("the disk is full");
    } finally {
      MovableFileIO.fill("");
    }

    Path kept = Files.createDirectories(KEPT).resolve(System.getProperty(NEW_LAKE) + ".zip");
    assertThat(kept).doesNotExist();
    Files.delete(folder.resolve("sluice.yaml"));
    try (FileSystem zip = FileSystems.newFileSystem(kept, Map.of("create", "true"))) {
      copy(folder, zip.getPath("/"));
    }
  }

  private Project project() throws IOException {
    Files.createDirectories(folder.resolve("lake"));
    return new Project(
        folder,
        Project.FILES,
        "  - {jdbc: {url: 'jdbc:sqlite:shop.db', table: orders, cursor: id}, " + IDENTIFY + "}",
        "limits: {event_size: 2048}",
        "catalog: {uri: 'jdbc:sqlite:%s', warehouse: '%s', io-impl: %s, folder: '%s'}"
            .formatted(
                folder.resolve("lake/catalog.db"),
                MovableFileIO.WAREHOUSE,
                MovableFileIO.class.getName(),
                folder.resolve("lake/warehouse")));
  }

  private void sql(String command) throws SQLException {
    try (Connection shop = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
        Statement statement = shop.createStatement()) {
      statement.execute(command);
    }
  }

  /** Leaves the logs out. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (!file.startsWith(from.resolve("lake/logs"))) {
          Path copy = to.resolve(from.relativize(file).toString());
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy);
        }
      }
    }
  }
}
