package io.sluice.rebuild;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads and edits JSON trees. Edits work in place where they can, and return the root. */
final class Trees {
  static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** What a row holds has passed the pipeline's limits, whatever they were. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private Trees() {}

  /** Numbers stay text, since some, such as 1e9999999999, fit no type of Java's. */
  static JsonNode parse(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      return read(parser);
    } catch (IOException e) {
      throw new UncheckedIOException("a row's JSON is damaged", e);
    }
  }

  static JsonNode number(String text) {
    return NODES.rawValueNode(new RawValue(text));
  }

  /** Adds the members that only {@code more} has, at every depth; arrays pair up by position. */
  static JsonNode merge(JsonNode tree, JsonNode more) {
    if (tree instanceof ObjectNode object && more.isObject()) {
      for (Map.Entry<String, JsonNode> member : more.properties()) {
        JsonNode own = object.putIfAbsent(member.getKey(), member.getValue());
        if (own != null) {
          merge(own, member.getValue());
        }
      }
    } else if (tree.isArray() && more.isArray()) {
      for (int i = 0; i < Math.min(tree.size(), more.size()); i++) {
        merge(tree.get(i), more.get(i));
      }
    }
    return tree;
  }

  /** Replaces what is at a path, which may be missing; objects are made on the way as needed. */
  static JsonNode update(JsonNode tree, List<String> path, UnaryOperator<JsonNode> change) {
    if (path.isEmpty()) {
      return change.apply(tree);
    }
    List<String> rest = path.subList(1, path.size());
    if (tree instanceof ArrayNode array) {
      int index = Integer.parseInt(path.get(0));
      array.set(index, update(array.get(index), rest, change));
      return array;
    }
    ObjectNode object = tree instanceof ObjectNode given ? given : NODES.objectNode();
    return object.set(path.get(0), update(object.path(path.get(0)), rest, change));
  }

  private static JsonNode read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          object.set(key, read(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser));
        }
        yield array;
      }
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> number(parser.getText());
    };
  }
}
