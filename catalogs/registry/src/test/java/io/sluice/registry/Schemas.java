package io.sluice.registry;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.revision.Revision;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import java.util.List;
import java.util.Map;

/** Short ways to write schemas, with {@code '} for {@code "}. */
final class Schemas {
  static final String ID = "{'properties': {'id': {'type': 'integer'}}}";
  static final String TEXT_ID = "{'properties': {'id': {'type': 'string'}}}";
  static final String NAME = "{'properties': {'name': {'type': 'string'}}}";

  private Schemas() {}

  static JsonNode json(String text) {
    return Documents.parse(text.replace('\'', '"'));
  }

  static SchemaDocument version(String subject, String label, String body) {
    return document(subject + "/" + label + ".json", subject, Label.of(label), body);
  }

  static SchemaDocument unlabelled(String subject, String body) {
    return document(subject + ".json", subject, null, body);
  }

  static SchemaDocument target(String path, String body) {
    return document(path, null, null, body);
  }

  static SchemaDocument document(String path, String subject, Label label, String body) {
    return new SchemaDocument(path, subject, label, json(body), Dialect.DRAFT_2020_12);
  }

  static String referring(String reference) {
    return "{'properties': {'to': {'$ref': '" + reference + "'}}}";
  }

  static Submission shop(SchemaDocument... documents) {
    return pipeline("shop", "{}", documents);
  }

  static Submission pipeline(String name, String defaults, SchemaDocument... documents) {
    return new Submission(name, List.of(documents), json(defaults), Map.of());
  }

  /** Such as {@code orders@2#1}. */
  static List<String> names(List<Revision> revisions) {
    return revisions.stream().map(r -> r.subject() + "@" + r.version() + "#" + r.number()).toList();
  }
}
