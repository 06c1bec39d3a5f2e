package io.sluice.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Changes;
import io.sluice.registry.contents.Feed;
import io.sluice.registry.contents.Stored;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionCodec;
import io.sluice.schema.Documents;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The calls that jobs and commands make to a registry's server. */
final class RegistryClient implements Feed {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(50);

  private final String base;
  private final @Nullable String authorization;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  RegistryClient(Map<String, String> settings) {
    this.base = base(settings.getOrDefault("url", ""));
    String token = settings.getOrDefault("token", settings.get("password"));
    this.authorization =
        token == null
            ? null
            : "Basic " + Base64.getEncoder().encodeToString((":" + token.strip()).getBytes(UTF_8));
  }

  @Override
  public Changes since(long generation) {
    return Stored.decode(send(request("/api/changes?after=" + generation)), Changes.class);
  }

  @Override
  public List<Revision> after(long sequence) {
    return send(request("/api/log?after=" + sequence)).lines().map(RevisionCodec::decode).toList();
  }

  /** Queues a submission and waits for its job. */
  Outcome submit(Submission submission) {
    String accepted =
        send(
            request("/api/submissions")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(Stored.encode(submission))));
    String path = "/api/jobs/" + Documents.parse(accepted).path("job").asLong();
    while (true) {
      String job = send(request(path));
      String state = Documents.parse(job).path("state").asText();
      if (!state.equals("pending")) {
        return state.equals("done")
            ? Stored.decode(job, Outcome.Submitted.class)
            : Stored.decode(job, Outcome.Failed.class);
      }
      try {
        Thread.sleep(POLL.toMillis());
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }
  }

  @Override
  public void close() {}

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
    return authorization == null ? request : request.header("Authorization", authorization);
  }

  private String send(HttpRequest.Builder request) {
    // A request's own timeout would end with the headers, and leave a stalled body waiting.
    Future<HttpResponse<String>> pending = http.sendAsync(request.build(), BodyHandlers.ofString());
    try {
      return body(pending.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new Unavailable(
          base, Objects.requireNonNullElse(cause.getMessage(), "no answer"), cause);
    } catch (InterruptedException e) {
      throw interrupted(e);
    } finally {
      pending.cancel(true);
    }
  }

  private String body(HttpResponse<String> response) {
    int status = response.statusCode();
    if (status >= 500 || status == 429) {
      throw new Unavailable(base, "status " + status, new IOException("status " + status));
    }
    if (response.headers().firstValue(Stored.FORMAT_HEADER).isEmpty()) {
      throw new Refusal(
          "registry.url: %s answers with status %d, and not as `sluice serve` does: check the URL"
              .formatted(base, status));
    }
    response
        .headers()
        .firstValueAsLong(Stored.FORMAT_HEADER)
        .ifPresent(format -> Stored.requireKnown(format, base));
    if (status >= 300) {
      JsonNode error = Documents.parse(response.body());
      throw new Refusal(
          "the registry at %s refuses: %s%s"
              .formatted(
                  base,
                  error.path("error").asText(),
                  status == 401 || status == 403 ? "; a pipeline gives it as registry.token" : ""));
    }
    return response.body();
  }

  private static Failure interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new Failure("stopped while waiting for the registry; run the command again", e);
  }

  /** The URL is never quoted in a refusal, since a malformed one may hold a secret. */
  private static String base(String url) {
    try {
      URI uri = new URI(url).parseServerAuthority();
      if (uri.getHost() != null
          && uri.getRawUserInfo() == null
          && uri.getRawQuery() == null
          && uri.getRawFragment() == null) {
        return url.replaceFirst("/+$", "");
      }
    } catch (URISyntaxException e) {
      throw new Refusal("registry.url is not a URL (%s)".formatted(e.getReason()));
    }
    throw new Refusal(
        "registry.url must be like https://HOST:PORT; give credentials as registry.token");
  }
}
