package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import io.sluice.settings.Limits;

/** Bounds what one version may grow to through its references. */
final class Budget {
  /** A flat schema may be as large as this many of the largest documents. */
  private static final int DOCUMENTS = 4;

  /** This many dynamic anchors in scope cost as much as one subschema. */
  private static final int ANCHORS_PER_SUBSCHEMA = 16;

  private final Limits limits;
  private long subschemas;
  private long chars;

  Budget(Limits limits) {
    this.limits = limits;
  }

  static String exceeded(Limits limits) {
    return "with its references expanded, the schema has more than %d subschemas: simplify it, or raise limits.ref_expansion"
        .formatted(limits.refExpansion());
  }

  void reach(int dynamicAnchors) {
    subschemas += 1 + dynamicAnchors / ANCHORS_PER_SUBSCHEMA;
    if (subschemas > limits.refExpansion()) {
      throw new Refusal(exceeded(limits));
    }
  }

  void copy(String text) {
    chars += text.length() + 1;
    if (chars > (long) DOCUMENTS * limits.schemaBytes()) {
      throw new Refusal(
          "with its references expanded, the schema is more than %d times the limit of %d bytes: simplify it, or raise limits.schema_size"
              .formatted(DOCUMENTS, limits.schemaBytes()));
    }
  }

  void copy(JsonNode value) {
    copy(value.asText());
    value.properties().forEach(member -> copy(member.getKey()));
    value.forEach(this::copy);
  }
}
