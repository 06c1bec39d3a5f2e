package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.identify.Identify;
import io.sluice.revision.Built;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionBuilder;
import io.sluice.revision.RevisionCodec;
import io.sluice.revision.Revisions;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.schema.Library;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.util.ArrayList;
import java.util.List;

/**
 * Registered schemas and a judge. JSON is written with ' for ", and a schema or a setting with `
 * for '.
 */
final class Court {
  static final Origin FILE = new Origin(0, "events.jsonl", "events.jsonl", null, null);

  final Revisions revisions = new Revisions();
  private final List<Revision> log = new ArrayList<>();
  private Identify identify = Identify.parse(json("{'subject':'s','version':'latest'}"));
  private Limits limits = Limits.DEFAULT;
  private Judge judge;
  private SubjectSettings settings = SubjectSettings.NONE;
  private final Library library = new Library();
  final List<String> notices = new ArrayList<>();

  /** The versions of the subject {@code s}, from 1. */
  static Court of(String... schemas) {
    Court court = new Court();
    for (int i = 0; i < schemas.length; i++) {
      court.register("s", Integer.toString(i + 1), schemas[i]);
    }
    return court;
  }

  /** An object with these properties. */
  static Court with(String properties) {
    return of("{'type':'object','properties':{" + properties + "}}");
  }

  static JsonNode json(String text) {
    return Documents.parse(text.replace('\'', '"').replace('`', '\''));
  }

  Court register(String subject, String version, String schema) {
    SchemaDocument document =
        new SchemaDocument(null, subject, Label.of(version), json(schema), Dialect.DRAFT_2020_12);
    library.add(document);
    List<Revision> earlier = log.stream().filter(r -> r.subject().equals(subject)).toList();
    Built built = RevisionBuilder.build(document, library, settings, earlier, limits);
    notices.addAll(built.notices());
    int next = log.size() + 1;
    Revision revision = new Revision(next, next, subject, Label.of(version), 1, "t", built);
    log.add(revision);
    revisions.apply(RevisionCodec.decode(RevisionCodec.encode(revision)));
    return this;
  }

  /** The pipeline's block for the subjects that are registered from now on. */
  Court settings(String block) {
    settings = new SubjectSettings(SubjectSettings.NONE.defaults(), json(block));
    return this;
  }

  Court identify(String setting) {
    identify = Identify.parse(json(setting));
    return this;
  }

  Identify identify() {
    return identify;
  }

  Court limits(Limits newLimits) {
    limits = newLimits;
    return this;
  }

  static Event event(String text) {
    return event(text.replace('\'', '"').getBytes(UTF_8));
  }

  static Event event(byte[] bytes) {
    return Event.json(bytes, 0, bytes.length, 0, 1);
  }

  JsonNode judge(String event) {
    return judge(FILE, event(event));
  }

  JsonNode judge(Origin origin, Event event) {
    return Documents.parse(verdict(origin, event).toString());
  }

  Verdict verdict(Origin origin, Event event) {
    if (judge == null) {
      judge = new Judge(List.of(identify), limits, revisions);
    }
    return judge.judge(origin, event);
  }

  /** Puts a judge that has seen nothing in place of the last. */
  Court afresh() {
    judge = null;
    return this;
  }

  JsonNode csv(char delimiter, List<String> header, String... cells) {
    return judge(
        new Origin(0, "a.csv", "a.csv", null, new Origin.Csv(header, delimiter)),
        new Event(new byte[0], 0, 0, 0, 2, List.of(), List.of(cells), null));
  }

  /** A verdict in one line: outcome, row, changes and violations, or the reason and path. */
  static String brief(JsonNode verdict) {
    StringBuilder text = new StringBuilder(verdict.get("outcome").asText());
    if (verdict.has("reason")) {
      return (text + " " + verdict.get("reason").asText() + " " + verdict.get("path").asText(""))
          .strip();
    }
    text.append(' ').append(verdict.get("row"));
    for (JsonNode change : verdict.get("changes")) {
      text.append(
          " %s:%s=%s"
              .formatted(
                  change.get("reason").asText(),
                  change.get("path").asText(),
                  change.get("original").asText()));
    }
    for (JsonNode violation : verdict.get("violations")) {
      text.append(" !" + violation.get("keyword").asText() + ":" + violation.get("path").asText());
    }
    for (String part : List.of("extra", "envelope", "nulls")) {
      JsonNode value = verdict.get(part);
      if (value != null) {
        text.append(" " + part + "=" + (value.isArray() ? value : value.asText()));
      }
    }
    return text.toString().replace('"', '\'');
  }

  String brief(String event) {
    return brief(judge(event));
  }
}
