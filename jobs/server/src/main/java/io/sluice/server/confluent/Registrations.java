package io.sluice.server.confluent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import io.sluice.registry.Outcome;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.contents.Reference;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.Planner;
import io.sluice.registry.plan.Publication;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import io.sluice.server.workers.Workers;
import io.sluice.settings.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that carry a schema. */
record Registrations(Mirror mirror, Workers workers, Limits limits) {
  private static final Duration WAIT = Duration.ofSeconds(60);

  Object register(Call call) throws InterruptedException {
    View view = new View(mirror.contents(), false);
    Publication publication = publication(call, view);
    // Every producer registers when it starts, and nearly always what is there already.
    Version known = planner(view.contents()).find(publication);
    if (known != null && known.document().text().equals(publication.body().toString())) {
      return view.registered(known);
    }
    Outcome outcome =
        workers
            .await(workers.queue(publication), WAIT)
            .orElseThrow(() -> new HttpError(50002, "The schema is still queued: ask again."));
    if (outcome instanceof Outcome.Failed failed) {
      throw new HttpError(failed.incompatible() ? 409 : 42201, failed.error());
    }
    View after = new View(mirror.contents(), false);
    int id = ((Outcome.Published) outcome).id();
    return after.registered(Objects.requireNonNull(after.contents().withId(id)));
  }

  Object find(Call call) {
    View view = new View(mirror.contents(), call.flag("deleted"));
    List<Version> versions = view.require(call.subject());
    Publication publication = publication(call, view);
    return versions.stream()
        .filter(publication::isIn)
        .reduce((earlier, later) -> later)
        .map(view::registered)
        .orElseThrow(() -> new HttpError(40403, "Schema not found"));
  }

  Object testAsNext(Call call) {
    return test(call, new View(mirror.contents(), false), null);
  }

  Object testAgainst(Call call) {
    View view = new View(mirror.contents(), false);
    String number = call.path("version");
    boolean first = View.isLatest(number) && view.versions(call.subject()).isEmpty();
    return test(call, view, first ? null : view.require(call.subject(), number));
  }

  private Object test(Call call, View view, @Nullable Version against) {
    Publication publication = publication(call, view);
    List<String> breaches =
        workers.trial(() -> planner(view.contents()).breaches(publication, against));
    ObjectNode answer = Call.object().put("is_compatible", breaches.isEmpty());
    if (call.flag("verbose")) {
      breaches.forEach(answer.putArray("messages")::add);
    }
    return answer;
  }

  private Planner planner(Contents contents) {
    return new Planner(contents, mirror, limits);
  }

  private Publication publication(Call call, View view) {
    String subject = View.subject(call);
    // Quoting a schema as a JSON string can double its size.
    JsonNode request = Requests.object(call, 2L * limits.schemaBytes() + Requests.SMALL);
    if (!request.path("schemaType").asText("").equals(View.TYPE)) {
      throw new Refusal(
          "This registry takes JSON Schema only, not Avro or Protobuf: use a JSON Schema serializer, which sends \"schemaType\": \"JSON\".");
    }
    if (!request.path("schema").isTextual()) {
      throw new Refusal("\"schema\" must be a string that holds the schema.");
    }
    if (!request.path("ruleSet").isEmpty() || !request.path("metadata").isEmpty()) {
      throw new Refusal("This registry keeps no \"ruleSet\" or \"metadata\": leave them out.");
    }
    if (request.path("id").asLong() > 0 || request.path("version").asLong() > 0) {
      throw new HttpError(42205, "This registry assigns \"id\" and \"version\": leave them out.");
    }
    JsonNode body = Documents.parse(request.get("schema").asText().getBytes(UTF_8), false, limits);
    return new Publication(subject, null, body, Dialect.DRAFT_7, references(request, view));
  }

  private static List<Reference> references(JsonNode request, View view) {
    List<Reference> references = new ArrayList<>();
    for (JsonNode reference : request.path("references")) {
      String name = reference.path("name").asText("");
      if (name.isEmpty() || references.stream().anyMatch(other -> other.name().equals(name))) {
        throw new Refusal("Each reference needs a \"name\" of its own, a subject and a version.");
      }
      try {
        Version target =
            view.require(reference.path("subject").asText(), reference.path("version").asText());
        references.add(new Reference(name, target.subject(), target.label()));
      } catch (HttpError missing) {
        throw new Refusal("Reference '" + name + "': " + missing.getMessage(), missing);
      }
    }
    return references;
  }
}
