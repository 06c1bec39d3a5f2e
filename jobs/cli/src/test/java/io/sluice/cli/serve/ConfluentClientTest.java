package io.sluice.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.cli.Sluice;
import io.sluice.cli.SluiceProcess;
import io.sluice.lake.Lake;
import io.sluice.testing.KafkaBroker;
import io.sluice.testing.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Confluent's own Python client, a real broker, a server, and a job that knows only its URL. */
@Tag("services")
class ConfluentClientTest {
  private static final String WRITER = "writer-0123456789";
  private static final String READER = "reader-0123456789";
  private static final String PIPELINE =
      """
      name: shop
      commit_interval: 200ms
      registry: {url: "%s", token: %s}
      sources:
        - kafka: {topics: [orders], properties: {bootstrap.servers: "%s"}}
          identify: confluent
      """;

  @TempDir Path server;
  @TempDir Path job;
  @TempDir Path kafka;

  @Test
  void rowsOfVersionsThatAProducerRegistersLandWithNoRestart() throws Exception {
    Files.writeString(server.resolve("sluice.yaml"), "name: registry\nsources: []");
    Files.writeString(server.resolve("tokens"), WRITER + " write:orders\n" + READER + " read");
    try (SluiceProcess serve =
            SluiceProcess.start(server, "serve", "--port", "0", "--tokens", "tokens", "--json");
        KafkaBroker broker = KafkaBroker.start(kafka)) {
      String url = ServeTest.url(serve);
      broker.createTopic("orders", 1);
      Files.writeString(
          job.resolve("sluice.yaml"), PIPELINE.formatted(url, READER, broker.address()));

      try (SluiceProcess run = SluiceProcess.start(job, "run", "--follow")) {
        run.until(() -> run.err().contains("Following"));
        produce(url, broker, 1);
        run.until(() -> rows().size() == 1);
        produce(url, broker, 2);
        run.until(() -> rows().size() == 2);

        assertThat(rows())
            .map(row -> row.getField("schema_version") + " " + row.getField("id"))
            .containsExactlyInAnyOrder("1 1", "2 2");
        assertThat(rows())
            .filteredOn(row -> row.getField("address") != null)
            .map(row -> ((Record) row.getField("address")).getField("city"))
            .containsExactly("Köln");
        assertThat(run.err() + Files.readString(job.resolve("lake/logs/sluice.0.log")))
            .doesNotContain(READER);
      }
    }
  }

  private static void produce(String url, KafkaBroker broker, int version) throws Exception {
    Path script = Sluice.ROOT.resolve("jobs/cli/src/test/python/confluent_producer.py");
    Process python =
        new ProcessBuilder(
                Services.program("python"),
                script.toString(),
                url,
                WRITER,
                broker.address(),
                Integer.toString(version))
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(output).isZero();
  }

  private List<Record> rows() throws IOException {
    List<Record> rows = new ArrayList<>();
    TableIdentifier name = TableIdentifier.of("events", "orders_value");
    try (Lake lake = Lake.open(job.resolve("lake").toString(), Map.of())) {
      if (lake.catalog().tableExists(name)) {
        try (CloseableIterable<Record> scan =
            IcebergGenerics.read(lake.catalog().loadTable(name)).build()) {
          scan.forEach(rows::add);
        }
      }
    }
    return rows;
  }
}
