package io.sluice.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.catalog.CatalogSettings;
import io.sluice.cli.Main;
import io.sluice.testing.KafkaBroker;
import io.sluice.testing.PostgresServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.util.PropertyUtil;

/**
 * All that surrounds a job: a broker and a folder that are being fed, a registry in Postgres, and a
 * catalog, which can be reached through REST or as the default SQLite file.
 */
final class Stage implements AutoCloseable {
  static final String REST = "rest.yaml";
  static final String SQLITE = "sqlite.yaml";

  private static final String PRODUCER = "producer.yaml";
  private static final ObjectMapper JSON = new ObjectMapper();

  final Path folder;
  final PostgresServer registry;
  final KafkaBroker broker;
  final TrappedCatalog catalog;
  final RestServer rest;
  final Feed feed;

  private final Map<String, String> storage;
  private int version;
  private Table log;

  /** The storage is given as catalog properties. */
  Stage(Path folder, long seed, Map<String, String> storage) throws Exception {
    this.folder = folder;
    this.storage = storage;
    broker = KafkaBroker.start(Files.createDirectories(folder.resolve("kafka")));
    broker.createTopic(Feed.TOPIC, 3);
    Path lake = Files.createDirectories(folder.resolve("lake"));
    Map<String, String> served = new HashMap<>(storage);
    served.remove("io-impl");
    catalog = new TrappedCatalog(CatalogSettings.of(lake.toString(), served));
    rest = new RestServer(catalog);
    registry = PostgresServer.start();
    writePipelines();
    register();
    feed = new Feed(broker, Files.createDirectories(folder.resolve("events")), seed);
  }

  /** A stage whose tables are in its folder, on a disk that {@link FullDisk} can fill. */
  static Stage local(Path folder, long seed) throws Exception {
    return new Stage(
        folder,
        seed,
        Map.of("io-impl", FullDisk.class.getName(), FullDisk.CUE, cue(folder).toString()));
  }

  static Path cue(Path folder) {
    return folder.resolve("disk-is-full");
  }

  private void writePipelines() throws Exception {
    Map<String, Object> identify =
        Map.of("subject", Map.of("field", "/s"), "version", Map.of("field", "/v"));
    Map<String, Object> kafka =
        Map.of(
            "topics",
            List.of(Feed.TOPIC),
            "properties",
            Map.of("bootstrap.servers", broker.address()));
    Map<String, Object> pipeline = new HashMap<>();
    pipeline.put("name", "crash");
    pipeline.put("commit_interval", "1s");
    // Eager enough to merge, expire and sweep in the midst of the faults.
    pipeline.put(
        "maintenance",
        Map.of("interval", "10s", "orphan_age", "10s", "snapshot_age", "10s", "snapshots", 5));
    pipeline.put("registry", registry.newRegistry());
    pipeline.put(
        "sources",
        List.of(
            Map.of("kafka", kafka, "identify", identify),
            Map.of("files", "events", "settle", "60s", "identify", identify)));
    pipeline.put("catalog", storage);
    JSON.writeValue(folder.resolve(SQLITE).toFile(), pipeline);

    Map<String, String> remote = new HashMap<>(storage);
    remote.remove("warehouse");
    remote.putAll(Map.of("type", "rest", "uri", rest.uri(), "rest.client.max-retries", "1"));
    pipeline.put("catalog", remote);
    JSON.writeValue(folder.resolve(REST).toFile(), pipeline);

    pipeline.put("schemas", "schemas");
    JSON.writeValue(folder.resolve(PRODUCER).toFile(), pipeline);
  }

  /** Registers the next version of every subject, behind the job's back, and gives its label. */
  int register() throws IOException {
    version++;
    for (String subject : Feed.SUBJECTS) {
      Path schemas = Files.createDirectories(folder.resolve("schemas").resolve(subject));
      Files.writeString(schemas.resolve(version + ".json"), Feed.schema(version));
    }
    expect(0, "schema", "register");
    return version;
  }

  /** Runs a command of Sluice's in this process, and checks its exit status. */
  void expect(int expected, String... words) {
    StringWriter said = new StringWriter();
    String[] command =
        Stream.concat(Stream.of(words), Stream.of("-c", folder.resolve(PRODUCER).toString()))
            .toArray(String[]::new);
    int status = Main.run(command, new PrintWriter(said), new PrintWriter(said));
    assertThat(status).as("%s", said).isEqualTo(expected);
  }

  /** How many commits have reached all their tables. */
  long commits() {
    if (log == null) {
      TableIdentifier name = TableIdentifier.parse(Commit.LOG);
      if (!catalog.tableExists(name)) {
        return 0;
      }
      log = catalog.loadTable(name);
    }
    log.refresh();
    return PropertyUtil.propertyAsLong(log.properties(), Commit.APPLIED, 0);
  }

  /** The rows and sideline entries that the tables' metadata shows. */
  long stored() {
    return catalog
        .tables()
        .filter(table -> table.name().matches(".*\\.(events\\..*|sidelined)"))
        .filter(table -> table.currentSnapshot() != null)
        .mapToLong(table -> Long.parseLong(table.currentSnapshot().summary().get("total-records")))
        .sum();
  }

  /** Expires every table's history, as another engine's maintenance might. */
  void expireSnapshots() {
    catalog
        .tables()
        .forEach(
            table ->
                table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).retainLast(1).commit());
  }

  Audit audit(long events) throws IOException, InterruptedException {
    return Audit.of(folder.resolve("lake"), storage, events);
  }

  @Override
  public void close() throws IOException {
    feed.close();
    rest.stop();
    try (registry;
        broker) {
      catalog.close();
    }
  }
}
