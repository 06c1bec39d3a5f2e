package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.settings.Settings;
import java.util.Set;

/** What the values of keywords are, in any draft. */
public final class Keywords {
  /** Their value is a schema or a list of schemas. */
  public static final Set<String> WITH_SCHEMAS =
      Set.of(
          "allOf",
          "anyOf",
          "oneOf",
          "not",
          "if",
          "then",
          "else",
          "items",
          "prefixItems",
          "additionalItems",
          "unevaluatedItems",
          "contains",
          "additionalProperties",
          "unevaluatedProperties",
          "propertyNames",
          "contentSchema");

  /** Their value is an object whose keys are the author's own names. */
  public static final Set<String> WITH_NAMES =
      Set.of(
          "properties",
          "patternProperties",
          "definitions",
          "$defs",
          "dependencies",
          "dependentSchemas",
          "dependentRequired");

  private static final Set<String> WITH_DATA = Set.of("const", "enum", "default", "examples");

  private Keywords() {}

  /** A copy less its settings, also those under unknown keywords, where references can reach. */
  static JsonNode withoutSettings(JsonNode schema) {
    if (schema.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      schema.forEach(element -> copy.add(withoutSettings(element)));
      return copy;
    }
    if (!schema.isObject()) {
      return schema;
    }
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    for (var entry : schema.properties()) {
      String keyword = entry.getKey();
      JsonNode value = entry.getValue();
      if (WITH_NAMES.contains(keyword) && value.isObject()) {
        ObjectNode named = copy.putObject(keyword);
        value.forEachEntry((name, member) -> named.set(name, withoutSettings(member)));
      } else if (!keyword.equals(Settings.KEYWORD)) {
        copy.set(keyword, WITH_DATA.contains(keyword) ? value : withoutSettings(value));
      }
    }
    return copy;
  }
}
