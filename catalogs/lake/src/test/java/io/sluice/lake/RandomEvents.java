package io.sluice.lake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.sluice.schema.Documents;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random schemas, their later versions, and events that keep to them only more or less. */
final class RandomEvents {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final List<String> NAMES =
      List.of(
          "id",
          "ID",
          "a b",
          "a_b",
          "a/b",
          "a~1b",
          "",
          "+1",
          "-1",
          "0",
          "1st",
          "_1st",
          "größe",
          "名前",
          "value",
          "element",
          "_source",
          "schema_version",
          "id__string",
          "a.b",
          "\"",
          "😀");

  /** For each scalar schema: values as it wants them, then those to cast or that do not fit. */
  private static final List<Scalar> SCALARS =
      List.of(
          new Scalar(
              "{'type':'integer'}",
              "0|-7|9007199254740993|-9223372036854775808|3.0|1e3",
              "'42'|' 42 '|'1,234,567'|'1e3'|9223372036854775808|'99999999999999999999'|42.5"),
          new Scalar(
              "{'type':'integer','minimum':0,'maximum':1e30}",
              "5|18446744073709551616",
              "'18446744073709551616'|-1|1e39"),
          new Scalar(
              "{'type':'number'}",
              "0.1|-0.0|19.99|2e23|1e-7|5|4.9e-324|1.7976931348623157e308|0.30000000000000004",
              "'19,99'|0.12345678901234567890123|9007199254740993|1e400|1e-400|5e-324|'NaN'"
                  + "|0.10000000000000001|'0.12345678901234567890123'|2.2250738585072011e-308"),
          new Scalar(
              "{'type':'number','multipleOf':0.01}", "19.99|0|-1.5|1e2", "'1.50'|0.001|1e40"),
          new Scalar("{'type':'boolean'}", "true|false", "'yes'|'F'|1|0|2"),
          new Scalar(
              "{'type':'string','maxLength':5}",
              "''|'N/A'|'é\\u0000'|'😀'|'null'|'{}'",
              "1.10|true|1e400|'far too long'"),
          new Scalar(
              "{'type':'string','format':'date-time'}",
              "'2024-02-29T12:00:00Z'|'1969-12-31T23:59:59.999999+05:30'|'0001-01-01T00:00:00Z'",
              "'2024-01-01 10:00:00+0530'|'2024-01-01T00:00:00.123456789Z'|'2016-12-31T23:59:60Z'"
                  + "|'2024-01-01 00:00:00.123456789Z'|'2024-01-01T00:00:00'|1700000000"),
          new Scalar(
              "{'type':'string','format':'date'}",
              "'2019-04-11'|'0001-01-01'|'9999-12-31'",
              "'2019/04/11'|'11 Apr 2019'|'04/11/2019'"),
          new Scalar("{'type':['integer','string']}", "1|'1'|'null'", "true|1.5|[null]"),
          new Scalar("{'enum':['a','b']}", "'a'|'b'", "'c'|1"),
          new Scalar("{'minLength':1}", "'x'|{'k':[null,1.10]}|[]", "''|1e999"),
          new Scalar("{'type':'object'}", "{}|{'a':{'b':null}}", "'{}'|7"));

  private static final String ANYTHING =
      "null|null|''|'N/A'|'-'|{}|[]|{'x':{'y':[null,{}]}}|[1,{'z':2}]|'text'|1.50|false";

  private record Scalar(JsonNode schema, String fitting, String awkward) {
    Scalar(String schema, String fitting, String awkward) {
      this(Documents.parse(schema.replace('\'', '"')), fitting, awkward);
    }
  }

  private final Random random;

  RandomEvents(Random random) {
    this.random = random;
  }

  ObjectNode schema(int depth) {
    int kind = depth == 0 && random.nextInt(5) > 0 ? 9 : random.nextInt(depth > 3 ? 6 : 11);
    if (kind < 6) {
      return pick(SCALARS).schema.deepCopy();
    }
    ObjectNode schema = NODES.objectNode();
    String type = kind < 8 ? "array" : "object";
    switch (random.nextInt(4)) {
      case 0 -> schema.putArray("type").add(type).add("null");
      case 1 -> schema.put("title", "Its type is only implied");
      default -> schema.put("type", type);
    }
    if (kind < 9) {
      return schema.set(kind < 8 ? "items" : "additionalProperties", schema(depth + 1));
    }
    ObjectNode properties = schema.putObject("properties");
    for (int i = 1 + random.nextInt(depth == 0 ? 10 : 4); i > 0; i--) {
      properties.set(pick(NAMES), schema(depth + 1));
    }
    if (random.nextInt(3) == 0) {
      schema.putArray("required").add(properties.fieldNames().next());
    }
    return random.nextInt(5) == 0 ? schema.put("additionalProperties", false) : schema;
  }

  /** A next version, in which some fields are gone, new or of another type. */
  ObjectNode evolve(JsonNode earlier, int depth) {
    if (random.nextInt(depth == 0 ? 10 : 4) == 0) {
      return schema(depth);
    }
    ObjectNode schema = earlier.deepCopy();
    for (String inner : List.of("items", "additionalProperties")) {
      if (schema.path(inner).isObject()) {
        schema.set(inner, evolve(schema.get(inner), depth + 1));
      }
    }
    if (schema.get("properties") instanceof ObjectNode properties) {
      properties.properties().forEach(field -> field.setValue(evolve(field.getValue(), depth + 1)));
      properties.remove(pick(NAMES));
      properties.set(pick(NAMES), schema(depth + 1));
    }
    return schema;
  }

  /** A value for a schema, each part of which strays from it by the given chance. */
  JsonNode value(JsonNode schema, double stray) {
    if (random.nextDouble() < stray / 2) {
      return raw(ANYTHING);
    }
    for (Scalar scalar : SCALARS) {
      if (scalar.schema.equals(schema)) {
        return raw(random.nextDouble() < 2 * stray ? scalar.awkward : scalar.fitting);
      }
    }
    JsonNode value = schema.has("items") ? array(schema, stray) : object(schema, stray);
    return random.nextDouble() < stray / 2 ? NODES.textNode(value.toString()) : value;
  }

  private JsonNode array(JsonNode schema, double stray) {
    ArrayNode array = NODES.arrayNode();
    for (int i = random.nextInt(4); i > 0; i--) {
      array.add(value(schema.get("items"), stray));
    }
    return array;
  }

  private JsonNode object(JsonNode schema, double stray) {
    ObjectNode object = NODES.objectNode();
    for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
      if (random.nextInt(5) > 0) {
        object.set(field.getKey(), value(field.getValue(), stray));
      }
    }
    if (schema.path("additionalProperties").isObject()) {
      for (int i = random.nextInt(4); i > 0; i--) {
        object.set(pick(NAMES), value(schema.get("additionalProperties"), stray));
      }
    } else if (random.nextDouble() < 2 * stray) {
      object.putIfAbsent(pick(NAMES), raw(ANYTHING));
    }
    return object;
  }

  private JsonNode raw(String choices) {
    return NODES.rawValueNode(new RawValue(pick(List.of(choices.split("\\|"))).replace('\'', '"')));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
