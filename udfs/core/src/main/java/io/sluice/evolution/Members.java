package io.sluice.evolution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import io.sluice.patterns.EcmaPattern;
import io.sluice.patterns.PatternTimeout;
import io.sluice.schema.Pointers;
import io.sluice.settings.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a schema says about the members of an object, and how that changes. */
final class Members {
  private final Conjunction object;
  private final Set<String> declared;
  private final Set<String> required;
  private final Set<String> patterns;
  private final Map<String, EcmaPattern> compiled = new HashMap<>();

  private Members(Conjunction object) {
    this.object = object;
    this.declared = keys(object, "properties");
    this.patterns = keys(object, "patternProperties");
    this.required =
        object.values("required").stream()
            .flatMap(JsonNode::valueStream)
            .map(JsonNode::asText)
            .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  static void compareFields(
      String pointer, Conjunction before, Conjunction after, Comparison comparison) {
    Members was = new Members(before);
    Members now = new Members(after);
    for (String name : union(List.of(was.declared, now.declared, was.required, now.required))) {
      compareField(Pointers.append(pointer, name), name, was, now, comparison);
    }
    String each = Pointers.append(pointer, Pointers.EACH);
    for (String pattern : union(List.of(was.patterns, now.patterns))) {
      comparison.descend(each, was.matching(pattern), now.matching(pattern));
    }
    comparison.descend(each, was.undeclared(), now.undeclared());
  }

  static void compareElements(
      String pointer, Conjunction before, Conjunction after, Comparison comparison) {
    int positions = Math.max(positions(before), positions(after));
    for (int i = 0; i <= positions; i++) {
      comparison.descend(
          Pointers.append(pointer, i < positions ? Integer.toString(i) : Pointers.EACH),
          element(before, i),
          element(after, i));
    }
  }

  private static void compareField(
      String pointer, String name, Members was, Members now, Comparison comparison) {
    Changes changes = comparison.changes();
    Conjunction before = was.field(name);
    Conjunction after = now.field(name);
    boolean wasRequired = was.required.contains(name);
    boolean nowRequired = now.required.contains(name);
    boolean added = now.declared.contains(name) && !was.declared.contains(name);
    boolean removed = was.declared.contains(name) && !now.declared.contains(name);
    if (added || removed) {
      // Where the field is undeclared it is free, forbidden, or held to a rule for such fields.
      Conjunction undeclared = added ? before : after;
      boolean forbidden = comparison.kinds(undeclared).isEmpty();
      boolean free = undeclared.schemas().stream().allMatch(s -> s.isObject() && s.isEmpty());
      changes.add(
          pointer,
          (added ? "added" : "removed")
              + " (%s, %s)"
                  .formatted(
                      Kind.describe(comparison.kinds(added ? after : before)),
                      (added ? nowRequired : wasRequired) ? "required" : "optional")
              + (forbidden ? added ? " to a closed object" : " from a closed object" : ""),
          (nowRequired && !wasRequired) || (removed && forbidden),
          (wasRequired && !nowRequired) || (added && forbidden));
      if (forbidden || (free && !(added ? wasRequired : nowRequired))) {
        return;
      }
    } else if (wasRequired != nowRequired) {
      changes.add(
          pointer, nowRequired ? "now required" : "no longer required", nowRequired, wasRequired);
    }
    comparison.descend(pointer, before, after);
  }

  private Conjunction field(String name) {
    List<JsonNode> applying = new ArrayList<>();
    for (JsonNode schema : object.schemas()) {
      int before = applying.size();
      if (schema.path("properties").has(name)) {
        applying.add(schema.get("properties").get(name));
      }
      for (var entry : schema.path("patternProperties").properties()) {
        if (matches(entry.getKey(), name)) {
          applying.add(entry.getValue());
        }
      }
      if (applying.size() == before && schema.has("additionalProperties")) {
        applying.add(schema.get("additionalProperties"));
      }
    }
    return orUnevaluated(object, applying, "unevaluatedProperties");
  }

  private Conjunction matching(String pattern) {
    List<JsonNode> applying = new ArrayList<>();
    for (JsonNode schema : object.schemas()) {
      if (schema.path("patternProperties").has(pattern)) {
        applying.add(schema.get("patternProperties").get(pattern));
      } else if (schema.has("additionalProperties")) {
        applying.add(schema.get("additionalProperties"));
      }
    }
    return orUnevaluated(object, applying, "unevaluatedProperties");
  }

  private Conjunction undeclared() {
    return orUnevaluated(object, object.values("additionalProperties"), "unevaluatedProperties");
  }

  private boolean matches(String pattern, String name) {
    byte[] text = name.getBytes(UTF_8);
    try {
      return compiled
          .computeIfAbsent(pattern, EcmaPattern::compile)
          .find(text, 0, text.length, Limits.DEFAULT.patternTime().toNanos());
    } catch (PatternTimeout e) {
      throw new Refusal(
          "the pattern %s takes too long to match the field %s: simplify it"
              .formatted(pattern, name),
          e);
    }
  }

  private static int positions(Conjunction array) {
    return array.values("prefixItems").stream().mapToInt(JsonNode::size).max().orElse(0);
  }

  private static Conjunction element(Conjunction array, int position) {
    List<JsonNode> applying = new ArrayList<>();
    for (JsonNode schema : array.schemas()) {
      if (schema.path("prefixItems").has(position)) {
        applying.add(schema.get("prefixItems").get(position));
      } else if (schema.has("items")) {
        applying.add(schema.get("items"));
      }
    }
    return orUnevaluated(array, applying, "unevaluatedItems");
  }

  private static Conjunction orUnevaluated(
      Conjunction owner, List<JsonNode> applying, String keyword) {
    return owner.of(applying.isEmpty() ? owner.values(keyword) : applying);
  }

  private static Set<String> keys(Conjunction object, String keyword) {
    Set<String> keys = new LinkedHashSet<>();
    object.values(keyword).forEach(value -> value.fieldNames().forEachRemaining(keys::add));
    return keys;
  }

  private static List<String> union(List<Set<String>> sets) {
    return sets.stream().flatMap(Set::stream).distinct().toList();
  }
}
