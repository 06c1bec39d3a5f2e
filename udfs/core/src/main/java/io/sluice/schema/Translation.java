package io.sluice.schema;

import static io.sluice.schema.Dialect.DRAFT_2019_09;
import static io.sluice.schema.Dialect.DRAFT_2020_12;
import static io.sluice.schema.Dialect.DRAFT_4;
import static io.sluice.schema.Dialect.DRAFT_6;
import static io.sluice.schema.Dialect.DRAFT_7;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import io.sluice.settings.Settings;
import java.util.List;
import java.util.Map;

/** Writes one schema object's keywords as 2020-12 has them, and drops those its draft lacks. */
final class Translation {
  private static final Map<String, Dialect> SINCE =
      Map.ofEntries(
          Map.entry("const", DRAFT_6),
          Map.entry("contains", DRAFT_6),
          Map.entry("propertyNames", DRAFT_6),
          Map.entry("if", DRAFT_7),
          Map.entry("then", DRAFT_7),
          Map.entry("else", DRAFT_7),
          Map.entry("minContains", DRAFT_2019_09),
          Map.entry("maxContains", DRAFT_2019_09),
          Map.entry("dependentRequired", DRAFT_2019_09),
          Map.entry("dependentSchemas", DRAFT_2019_09),
          Map.entry("unevaluatedItems", DRAFT_2019_09),
          Map.entry("unevaluatedProperties", DRAFT_2019_09),
          Map.entry("$recursiveRef", DRAFT_2019_09),
          Map.entry("$dynamicRef", DRAFT_2020_12),
          Map.entry("prefixItems", DRAFT_2020_12));
  private static final Map<String, Dialect> UNTIL =
      Map.of("dependencies", DRAFT_7, "$recursiveRef", DRAFT_2019_09);

  /** Keywords that mean nothing without another. */
  private static final Map<String, String> NEEDS =
      Map.of("then", "if", "else", "if", "minContains", "contains", "maxContains", "contains");

  private final Flattener flattener;
  private final Subschema schema;
  private final Dialect dialect;
  private final Map<String, Subschema> scope;
  private final ObjectNode result;

  Translation(
      Flattener flattener, Subschema schema, Map<String, Subschema> scope, ObjectNode result) {
    this.flattener = flattener;
    this.schema = schema;
    this.dialect = schema.resource().dialect();
    this.scope = scope;
    this.result = result;
  }

  /** Before 2020-12, {@code contains} evaluates no items; {@code not} hides those that it does. */
  static void hideContains(ObjectNode schema) {
    ObjectNode hidden =
        schema.withArrayProperty("allOf").addObject().putObject("not").putObject("not");
    for (String keyword : List.of("contains", "minContains", "maxContains")) {
      if (schema.has(keyword)) {
        hidden.set(keyword, schema.remove(keyword));
      }
    }
  }

  void translate() {
    for (var entry : schema.node().properties()) {
      if (applies(entry.getKey(), entry.getValue())) {
        translate(schema.at(entry.getKey()));
      }
    }
  }

  private boolean applies(String keyword, JsonNode value) {
    JsonNode node = schema.node();
    if (node.hasNonNull("$ref") && !dialect.atLeast(DRAFT_2019_09)) {
      return keyword.equals("$ref") || keyword.equals(Settings.KEYWORD);
    }
    // YAML gives null for a keyword with nothing after it, and for a bare "type: null".
    return (!value.isNull() || keyword.equals("const") || keyword.equals("type"))
        && dialect.atLeast(SINCE.getOrDefault(keyword, DRAFT_4))
        && UNTIL.getOrDefault(keyword, DRAFT_2020_12).atLeast(dialect)
        && (!NEEDS.containsKey(keyword) || node.hasNonNull(NEEDS.get(keyword)));
  }

  private void translate(Subschema value) {
    String keyword = value.token();
    switch (keyword) {
      case "$ref", "$dynamicRef", "$recursiveRef" -> {
        ObjectNode holder =
            result.has("$ref") ? result.withArrayProperty("allOf").addObject() : result;
        holder.put("$ref", flattener.reference(value, scope));
      }
      case "not",
          "if",
          "then",
          "else",
          "contains",
          "propertyNames",
          "additionalProperties",
          "unevaluatedItems",
          "unevaluatedProperties" ->
          result.set(keyword, flattener.nested(value, scope));
      case "anyOf", "oneOf" -> {
        if (value.node().isEmpty()) {
          throw value.refusal("must be a list of one schema or more");
        }
        list(keyword, value);
      }
      case "allOf", "prefixItems" -> list(keyword, value);
      case "items" -> items(value);
      case "properties",
          "patternProperties",
          "dependentSchemas",
          "dependentRequired",
          "dependencies" ->
          named(value);
      case "pattern" -> {
        if (!value.node().isTextual()) {
          throw value.refusal("must be text");
        }
        checkPattern(value, value.node().asText());
        flattener.budget().copy(value.node());
        result.set(keyword, value.node());
      }
      case Settings.KEYWORD -> settings(value);
      default -> {
        if (Assertions.translate(schema, value, result)) {
          flattener.budget().copy(value.node());
        }
      }
    }
  }

  private void list(String keyword, Subschema value) {
    if (!value.node().isArray()) {
      throw value.refusal("must be a list of schemas");
    }
    for (int i = 0; i < value.node().size(); i++) {
      JsonNode element = flattener.nested(value.at(Integer.toString(i)), scope);
      result.withArrayProperty(keyword).add(element);
    }
  }

  private void items(Subschema value) {
    if (!value.node().isArray()) {
      result.set("items", flattener.nested(value, scope));
      return;
    }
    if (dialect == DRAFT_2020_12 && schema.node().has("prefixItems")) {
      throw value.refusal("must be one schema, for the elements after prefixItems");
    }
    list("prefixItems", value);
    if (schema.node().hasNonNull("additionalItems")) {
      result.set("items", flattener.nested(schema.at("additionalItems"), scope));
    }
  }

  private void named(Subschema value) {
    String keyword = value.token();
    if (!value.node().isObject()) {
      throw value.refusal("must be an object");
    }
    boolean dependencies = keyword.equals("dependencies");
    if (!dependencies) {
      result.putObject(keyword);
    }
    for (var entry : value.node().properties()) {
      String name = entry.getKey();
      Subschema member = value.at(name);
      flattener.budget().copy(name);
      if (keyword.equals("patternProperties")) {
        checkPattern(member, name);
      }
      if (keyword.equals("dependentRequired") || (dependencies && member.node().isArray())) {
        flattener.budget().copy(member.node());
        ArrayNode names = Assertions.names(member);
        result.withObjectProperty("dependentRequired").set(name, names);
      } else {
        JsonNode translated = flattener.nested(member, scope);
        result
            .withObjectProperty(dependencies ? "dependentSchemas" : keyword)
            .set(name, translated);
      }
    }
  }

  private void checkPattern(Subschema place, String pattern) {
    try {
      flattener.library().checkPattern(pattern);
    } catch (Refusal e) {
      throw place.refusal(String.valueOf(e.getMessage()));
    }
  }

  /** A subject's policies do not pass to the schemas that reference it. */
  private void settings(Subschema value) {
    flattener.budget().copy(value.node());
    Settings settings;
    try {
      settings =
          Settings.of(
              value.node(), schema.parent() == null ? Settings.Place.ROOT : Settings.Place.FIELD);
    } catch (Refusal e) {
      throw value.refusal(String.valueOf(e.getMessage()));
    }
    JsonNode kept = (flattener.isRoot(schema) ? settings : settings.forField()).toJson();
    if (!kept.isEmpty()) {
      result.set(Settings.KEYWORD, kept);
    }
  }
}
