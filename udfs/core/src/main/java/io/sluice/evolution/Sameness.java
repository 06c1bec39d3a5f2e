package io.sluice.evolution;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import io.sluice.schema.FlatSchema;
import io.sluice.schema.Keywords;
import io.sluice.settings.Settings;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells whether subschemas of two flat schemas say the same, in whatever definitions. */
final class Sameness {
  private static final Set<String> IGNORED = Set.of("$schema", "$defs", Settings.KEYWORD);

  private final FlatSchema earlier;
  private final FlatSchema later;
  private final Deque<Map.Entry<JsonNode, JsonNode>> open = new ArrayDeque<>();
  private final Set<Map.Entry<String, String>> followed = new HashSet<>();

  private Sameness(FlatSchema earlier, FlatSchema later) {
    this.earlier = earlier;
    this.later = later;
  }

  static boolean same(FlatSchema earlier, JsonNode a, FlatSchema later, JsonNode b, Trials trials) {
    Sameness sameness = new Sameness(earlier, later);
    for (var pair = Map.entry(a, b); pair != null; pair = sameness.open.poll()) {
      trials.spend(1);
      if (!sameness.schemas(pair.getKey(), pair.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** One node for all spellings of a number. */
  static JsonNode normal(JsonNode value) {
    if (!value.isNumber()) {
      return value;
    }
    BigDecimal number = value.decimalValue().stripTrailingZeros();
    return DecimalNode.valueOf(number.setScale(Math.max(0, number.scale())));
  }

  private boolean schemas(JsonNode a, JsonNode b) {
    if (!a.isObject() || !b.isObject()) {
      return a.equals(b);
    }
    Set<String> keywords = keywords(a);
    if (!keywords.equals(keywords(b))) {
      return false;
    }
    if (a.has("$ref") && followed.add(Map.entry(a.get("$ref").asText(), b.get("$ref").asText()))) {
      open.add(Map.entry(earlier.target(a), later.target(b)));
    }
    keywords.remove("$ref");
    return keywords.stream().allMatch(keyword -> values(keyword, a.get(keyword), b.get(keyword)));
  }

  private boolean values(String keyword, JsonNode a, JsonNode b) {
    if (Keywords.WITH_NAMES.contains(keyword)) {
      a.forEachEntry((name, member) -> open.add(Map.entry(member, b.path(name))));
      return a.size() == b.size();
    }
    if (!Keywords.WITH_SCHEMAS.contains(keyword)) {
      return (keyword.equals("required") || keyword.equals("enum"))
          ? set(a).equals(set(b))
          : normal(a).equals(normal(b));
    }
    if (!a.isArray()) {
      return open.add(Map.entry(a, b));
    }
    for (int i = 0; i < a.size(); i++) {
      open.add(Map.entry(a.get(i), b.path(i)));
    }
    return a.size() == b.size();
  }

  private static Set<JsonNode> set(JsonNode list) {
    return list.valueStream().map(Sameness::normal).collect(Collectors.toSet());
  }

  private static Set<String> keywords(JsonNode schema) {
    Set<String> keywords = new HashSet<>();
    schema.fieldNames().forEachRemaining(keywords::add);
    keywords.removeAll(IGNORED);
    return keywords;
  }
}
