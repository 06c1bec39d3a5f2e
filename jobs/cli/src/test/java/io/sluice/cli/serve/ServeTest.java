package io.sluice.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Sluice;
import io.sluice.cli.SluiceProcess;
import io.sluice.registry.Registry;
import io.sluice.revision.RevisionLog;
import io.sluice.schema.Documents;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a real process. */
class ServeTest {
  private static final int DEPENDANTS = 1000;
  private static final int TRIES = 10;

  @TempDir Path folder;
  private final HttpClient http = HttpClient.newHttpClient();

  static String url(SluiceProcess serve) {
    serve.until(() -> serve.out().endsWith("\n"));
    return Documents.parse(serve.out()).get("url").asText();
  }

  @Test
  void everyDependantShowsAChangeThoughTheServerIsKilledMidway() throws Exception {
    write("sluice.yaml", "name: shop\nschemas: {path: schemas}\nsources: []");
    write("schemas/base/1.yaml", "const: 1");
    for (int i = 0; i < DEPENDANTS; i++) {
      write("schemas/user" + i + "/1.yaml", "properties: {to: {$ref: 'sluice:base'}}");
    }
    Map<String, String> settings =
        Map.of("url", "jdbc:sqlite:" + folder.resolve("lake/registry.db"));

    // Each version of the base adds one entry to the log, and one more for each dependant. A kill
    // may come too late to fall between them, and is then tried with the next version.
    int version = 1;
    try (Registry registry = Registry.open(settings, Limits.DEFAULT)) {
      do {
        assertThat(version).isLessThan(TRIES);
        killAfterFirstRebuild(registry, ++version);
      } while (registry.contents().sequence() == (long) version * (DEPENDANTS + 1));

      try (SluiceProcess serve = serve()) {
        String url = url(serve);
        serve.until(() -> get(url + "/health").get("pending_rebuilds").asInt() == 0);
        for (int i = 0; i < DEPENDANTS; i++) {
          JsonNode entry = get(url + "/api/subjects/user" + i + "/versions/1/validation");
          assertThat(entry.get("revision").asInt()).isEqualTo(version);
          assertThat(entry.get("schema").findValue("const").asInt()).isEqualTo(version);
        }
      }
      assertThat(registry.all()).hasSize(version * (DEPENDANTS + 1));
    }
  }

  @Test
  void refusesToStartUnsafelyOrWithoutADatabase() throws IOException {
    write("sluice.yaml", "name: shop\nsources: []");
    assertThat(Sluice.run("serve", "-c", folder, "--allow-host", "registry.example").exits(2).err())
        .contains("--tokens");
    assertThat(Sluice.run("serve", "-c", folder, "--port", 70_000).exits(2).err())
        .contains("--port");

    write("sluice.yaml", "name: shop\nsources: []\nregistry: {url: 'http://127.0.0.1:8081'}");
    assertThat(Sluice.run("serve", "-c", folder).exits(2).err()).contains("jdbc:");
    assertThat(folder.resolve("lake")).doesNotExist();
  }

  private void killAfterFirstRebuild(RevisionLog log, int version) throws Exception {
    try (SluiceProcess serve = serve()) {
      HttpRequest publish =
          HttpRequest.newBuilder(URI.create(url(serve) + "/api/subjects/base/versions"))
              .POST(BodyPublishers.ofString("{\"const\": " + version + "}"))
              .build();
      assertThat(http.send(publish, BodyHandlers.ofString()).statusCode()).isEqualTo(202);
      await()
          .atMost(Duration.ofMinutes(3))
          .pollInterval(Duration.ofMillis(2))
          .until(() -> !log.after((version - 1L) * (DEPENDANTS + 1) + 1).isEmpty());
    }
  }

  private SluiceProcess serve() throws IOException {
    return SluiceProcess.start(folder, "serve", "--port", "0", "--json");
  }

  private JsonNode get(String url) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url)).build();
    return Documents.parse(http.send(request, BodyHandlers.ofString()).body());
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
