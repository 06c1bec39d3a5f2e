package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.settings.Limits;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Refuses a schema under which judging one value, members and elements aside, would never end,
 * overflow the stack or take exponential time.
 */
final class InPlaceCheck {
  private static final int MAX_DEPTH = 128;
  private static final List<String> SINGLE = List.of("not", "if", "then", "else");
  private static final List<String> SEVERAL =
      List.of("allOf", "anyOf", "oneOf", "dependentSchemas");
  private static final Extent OPEN = new Extent(0, 0);

  private final Map<String, JsonNode> targets;
  private final IdentityHashMap<JsonNode, Subschema> origins;
  private final Limits limits;
  private final IdentityHashMap<JsonNode, Extent> extents = new IdentityHashMap<>();

  InPlaceCheck(
      Map<String, JsonNode> targets, IdentityHashMap<JsonNode, Subschema> origins, Limits limits) {
    this.targets = targets;
    this.origins = origins;
    this.limits = limits;
  }

  void check(JsonNode schema) {
    extent(schema, Objects.requireNonNull(origins.get(schema)), 0);
  }

  private Extent extent(JsonNode schema, Subschema outer, int above) {
    Subschema origin = origins.getOrDefault(schema, outer);
    Extent known = extents.putIfAbsent(schema, OPEN);
    if (OPEN.equals(known)) {
      throw outer.refusal(
          "this $ref leads back to itself for the same value, so no event could be judged: a"
              + " schema may refer to itself only under a keyword such as properties or items");
    }
    if (above + (known == null ? 1 : known.depth()) > MAX_DEPTH) {
      throw origin.refusal(
          "more than %d levels of $ref, allOf and the like apply to one value: flatten them"
              .formatted(MAX_DEPTH));
    }
    if (known != null) {
      return known;
    }
    int depth = 0;
    long size = 1;
    for (JsonNode applied : applied(schema)) {
      Extent inner = extent(applied, origin, above + 1);
      depth = Math.max(depth, inner.depth());
      size += inner.size();
    }
    if (size > limits.refExpansion()) {
      throw origin.refusal(Budget.exceeded(limits));
    }
    Extent extent = new Extent(depth + 1, size);
    extents.put(schema, extent);
    return extent;
  }

  private List<JsonNode> applied(JsonNode schema) {
    List<JsonNode> applied = new ArrayList<>();
    if (schema.has("$ref")) {
      applied.add(targets.get(schema.get("$ref").asText()));
    }
    for (String keyword : SINGLE) {
      if (schema.has(keyword)) {
        applied.add(schema.get(keyword));
      }
    }
    SEVERAL.forEach(keyword -> schema.path(keyword).forEach(applied::add));
    return applied;
  }

  /** The levels and the number of the subschemas that apply to one value. */
  private record Extent(int depth, long size) {}
}
