package io.sluice.validation;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.json.KeyIndex;
import io.sluice.json.Kind;
import io.sluice.json.Tape;
import io.sluice.patterns.EcmaPattern;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords that concern objects. */
final class ObjectRule {
  private static final Rule ANYTHING = new Rule();

  private record Patterned(EcmaPattern pattern, Rule rule) {}

  /** Numbers the required keys first, then the other declared ones. */
  private final KeyIndex keys;

  private final @Nullable Rule[] properties;
  private final List<String> required;
  private final List<Patterned> patterned = new ArrayList<>();
  private final @Nullable Rule additional;
  private final @Nullable Rule propertyNames;
  private final Map<String, List<String>> dependentRequired;
  private final int minProperties;
  private final int maxProperties;

  private ObjectRule(Keywords keywords) {
    Tape tape = keywords.tape;
    Map<String, Rule> declared = keywords.members("properties", keywords::ruleAt);
    Set<String> names =
        new LinkedHashSet<>(keywords.elements(keywords.value("required"), tape::text));
    required = List.copyOf(names);
    names.addAll(declared.keySet());
    keys = new KeyIndex(names);
    properties = names.stream().map(declared::get).toArray(Rule[]::new);
    keywords
        .members("patternProperties", keywords::ruleAt)
        .forEach((source, rule) -> patterned.add(new Patterned(keywords.pattern(source), rule)));
    additional = keywords.rule("additionalProperties");
    propertyNames = keywords.rule("propertyNames");
    dependentRequired =
        keywords.members("dependentRequired", list -> keywords.elements(list, tape::text));
    minProperties = keywords.count("minProperties", 0);
    maxProperties = keywords.count("maxProperties", Integer.MAX_VALUE);
  }

  static @Nullable ObjectRule of(Keywords keywords) {
    return keywords.hasAny(
            "properties",
            "required",
            "patternProperties",
            "additionalProperties",
            "propertyNames",
            "dependentRequired",
            "minProperties",
            "maxProperties")
        ? new ObjectRule(keywords)
        : null;
  }

  /** Checks a member that no other keyword has declared. */
  static long checkUndeclared(Validator validator, Rule rule, int member, String keyword) {
    if (rule.types != Types.NOTHING) {
      return validator.apply(rule, member);
    }
    return validator.excuses(member)
        ? 0
        : validator.forbid(member, keyword, "is not declared, and the schema forbids that");
  }

  /** Adds the rule for a key, if this object names the key. */
  void collect(String key, Set<Rule> rules) {
    int index = keys.of(key);
    if (index >= 0) {
      Rule rule = properties[index];
      rules.add(rule == null ? ANYTHING : rule);
    }
  }

  /** Whether keys are put on the tape, to be checked as values. */
  boolean judgesKeys() {
    return propertyNames != null;
  }

  /** Whether a member counts as evaluated, for {@code unevaluatedProperties}. */
  boolean evaluates(Validator validator, int member) {
    int index = keys.of(validator.tape.name(member));
    return additional != null
        || (index >= 0 && properties[index] != null)
        || patterned.stream().anyMatch(entry -> matches(validator, entry, member));
  }

  long check(Validator validator, int object) {
    Tape tape = validator.tape;
    int requiredCount = required.size();
    boolean plain = patterned.isEmpty() && propertyNames == null;
    long distance = 0;
    int count = 0;
    int found = 0;
    for (int member = tape.first(object); member != NONE; member = tape.next(member)) {
      int index = keys.of(tape.name(member));
      Rule rule = index < 0 ? null : properties[index];
      count++;
      found += index >= 0 && index < requiredCount ? 1 : 0;
      if (rule != null) {
        distance += rule.check(validator, member);
      }
      if (!plain || (rule == null && additional != null)) {
        distance += checkByKey(validator, member, rule != null);
      }
      if (validator.settled(distance)) {
        return distance;
      }
    }
    if (found < requiredCount) {
      distance += lack(validator, object, required, "required", "is required", "");
    }
    if (count < minProperties) {
      distance +=
          validator.fail(
              object, "minProperties", "must have a field count of at least ", minProperties);
    }
    if (count > maxProperties) {
      distance +=
          validator.fail(
              object, "maxProperties", "must have a field count of at most ", maxProperties);
    }
    return dependentRequired.isEmpty() ? distance : distance + checkDependents(validator, object);
  }

  private long checkByKey(Validator validator, int member, boolean declared) {
    long distance = 0;
    boolean matched = declared;
    for (Patterned entry : patterned) {
      if (matches(validator, entry, member)) {
        matched = true;
        distance += validator.apply(entry.rule, member);
      }
    }
    if (!matched && additional != null) {
      distance += checkUndeclared(validator, additional, member, "additionalProperties");
    }
    Tape tape = validator.tape;
    if (propertyNames != null
        && !validator.passes(propertyNames, tape.addScalar(Kind.STRING, tape.name(member)))) {
      distance += validator.forbid(member, "propertyNames", "is not an allowed key");
    }
    return distance;
  }

  private static boolean matches(Validator validator, Patterned entry, int member) {
    byte[] key = validator.tape.name(member).getBytes(UTF_8);
    return validator.find(entry.pattern, key, 0, key.length, member);
  }

  private long checkDependents(Validator validator, int object) {
    long distance = 0;
    for (Map.Entry<String, List<String>> entry : dependentRequired.entrySet()) {
      String key = entry.getKey();
      if (validator.tape.member(object, key) != NONE) {
        distance +=
            lack(validator, object, entry.getValue(), "dependentRequired", "is required by ", key);
      }
    }
    return distance;
  }

  private static long lack(
      Validator validator,
      int object,
      List<String> fields,
      String keyword,
      String demand,
      String detail) {
    long distance = 0;
    for (int i = 0; i < fields.size() && !validator.settled(distance); i++) {
      if (validator.tape.member(object, fields.get(i)) == NONE) {
        distance += validator.lack(object, fields.get(i), keyword, demand, detail);
      }
    }
    return distance;
  }
}
