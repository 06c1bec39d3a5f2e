package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Names;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Checks and translates the keywords that hold no subschema. A form that belongs to another draft
 * is accepted where it has one meaning.
 */
final class Assertions {
  private static final List<String> TYPES =
      List.of("string", "integer", "number", "boolean", "object", "array", "null");
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Integer.MAX_VALUE);

  private Assertions() {}

  /** Returns false, with nothing written, for an annotation or an unknown keyword. */
  static boolean translate(Subschema schema, Subschema value, ObjectNode result) {
    String keyword = value.token();
    JsonNode node = value.node();
    switch (keyword) {
      case "type" -> type(value, result);
      case "const" -> result.set(keyword, node);
      case "enum" -> result.set(keyword, checked(value, node.isArray(), "a list of values"));
      case "format" -> result.set(keyword, checked(value, node.isTextual(), "text"));
      case "uniqueItems" -> result.set(keyword, checked(value, node.isBoolean(), "true or false"));
      case "required" -> required(value, result);
      case "multipleOf" ->
          result.set(
              keyword,
              checked(
                  value, node.isNumber() && node.decimalValue().signum() > 0, "a number above 0"));
      case "minimum", "maximum" -> {
        String exclusive = "exclusive" + StringUtils.capitalize(keyword);
        result.set(
            schema.node().path(exclusive).booleanValue() ? exclusive : keyword,
            checked(value, node.isNumber(), "a number"));
      }
      case "exclusiveMinimum", "exclusiveMaximum" -> {
        if (!node.isBoolean()) {
          result.set(keyword, checked(value, node.isNumber(), "a number"));
        }
      }
      case "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "minContains",
          "maxContains",
          "minProperties",
          "maxProperties" ->
          result.put(keyword, count(value));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** A list of field names, each once. */
  static ArrayNode names(Subschema value) {
    JsonNode node = value.node();
    checked(
        value,
        node.isArray() && node.valueStream().allMatch(JsonNode::isTextual),
        "a list of field names, each of them text");
    return JsonNodeFactory.instance.arrayNode().addAll(node.valueStream().distinct().toList());
  }

  private static void required(Subschema value, ObjectNode result) {
    if (value.node().booleanValue()) {
      throw value.refusal(
          "must be a list of field names: to require this field, name it in the \"required\" of the object around it");
    }
    if (!value.node().isBoolean()) {
      result.set("required", names(value));
    }
  }

  private static void type(Subschema value, ObjectNode result) {
    JsonNode node = value.node();
    Set<String> types = new LinkedHashSet<>();
    for (JsonNode type : node.isArray() ? node : List.of(node)) {
      checked(value, type.isTextual() || type.isNull(), "a type's name, or a list of them");
      if (!TYPES.contains(type.asText())) {
        throw value.refusal(Names.unknown("type", type.asText(), TYPES));
      }
      types.add(type.asText());
    }
    checked(value, !types.isEmpty(), "a type's name, or a list of one or more");
    if (types.size() == 1) {
      result.put("type", types.iterator().next());
    } else {
      types.forEach(result.putArray("type")::add);
    }
    if (value.resource().dialect() == Dialect.DRAFT_4
        && types.contains("integer")
        && !types.contains("number")) {
      result.put(FlatSchema.INTEGER_LITERAL, true);
    }
  }

  /** No event can be larger than the largest int, so a greater count means the same. */
  private static int count(Subschema value) {
    JsonNode node = value.node();
    checked(
        value,
        node.canConvertToExactIntegral() && node.decimalValue().signum() >= 0,
        "a whole number, 0 or more");
    return node.decimalValue().min(MAX_COUNT).intValue();
  }

  private static JsonNode checked(Subschema value, boolean valid, String expected) {
    if (!valid) {
      throw value.refusal(
          "must be %s, not %s"
              .formatted(expected, StringUtils.abbreviate(value.node().toString(), 60)));
    }
    return value.node();
  }
}
