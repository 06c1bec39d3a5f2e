package io.sluice.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.registry.Registry;
import io.sluice.revision.Revision;
import io.sluice.testing.PostgresServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 32 clients register at once, through both APIs of two servers that share a database. */
class ManyClientsTest {
  private static final int CLIENTS = 32;
  private static final int EACH = 3;

  @Test
  void onSqlite(@TempDir Path folder) throws Exception {
    getVersionsWithNoGapOrDuplicate(Served.sqlite(folder));
  }

  @Test
  @Tag("services")
  void onPostgres() throws Exception {
    try (PostgresServer postgres = PostgresServer.start()) {
      getVersionsWithNoGapOrDuplicate(postgres.newRegistry());
    }
  }

  private static void getVersionsWithNoGapOrDuplicate(Map<String, String> settings)
      throws Exception {
    try (Served one = new Served(settings);
        Served other = new Served(settings);
        Registry registry = Registry.open(settings, Served.LIMITS)) {
      List<Callable<String>> calls = new ArrayList<>();
      for (int i = 0; i < CLIENTS * EACH; i++) {
        Served api = i % 2 == 0 ? one : other;
        String schema = "{'const': " + i + "}";
        String request = ConfluentApiTest.request(schema).toString();
        calls.add(
            i % 4 < 2
                ? () -> api.publish("o", schema).at("/version")
                : () -> api.post("/subjects/o/versions", request).at("/version"));
      }
      ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
      List<String> versions = new ArrayList<>();
      for (Future<String> version : clients.invokeAll(calls)) {
        versions.add(version.get());
      }
      clients.shutdown();

      List<String> expected =
          IntStream.rangeClosed(1, calls.size()).mapToObj(Integer::toString).toList();
      assertThat(versions).containsExactlyInAnyOrderElementsOf(expected);
      List<Revision> log = registry.all();
      assertThat(log).map(revision -> revision.version().toString()).isEqualTo(expected);
      for (int i = 0; i < calls.size(); i++) {
        assertThat(Served.json(log.get(expected.indexOf(versions.get(i))).schema()).get("const"))
            .hasToString(Integer.toString(i));
      }
    }
  }
}
