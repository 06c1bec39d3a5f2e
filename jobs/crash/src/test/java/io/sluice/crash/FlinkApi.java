package io.sluice.crash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Flink's REST API on a loopback port. */
record FlinkApi(int port) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  JsonNode get(String path) {
    return ask(request(path));
  }

  /** Takes a savepoint of a job that goes on running; empty if Flink declined. */
  Optional<String> savepoint(String job, Path folder) {
    String path = "/jobs/" + job + "/savepoints";
    String body = JSON.valueToTree(Map.of("target-directory", folder.toUri())).toString();
    String id =
        ask(request(path).POST(HttpRequest.BodyPublishers.ofString(body)))
            .required("request-id")
            .asText();
    JsonNode outcome =
        Pause.patiently().until(() -> get(path + "/" + id).get("operation"), Objects::nonNull);
    return Optional.ofNullable(outcome.path("location").textValue());
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
        .version(HttpClient.Version.HTTP_1_1);
  }

  private static JsonNode ask(HttpRequest.Builder request) {
    try {
      JsonNode answer =
          JSON.readTree(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
      if (answer.path("operation").isNull()) {
        return JSON.createObjectNode();
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
