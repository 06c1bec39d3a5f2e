package io.sluice.validation;

import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keywords that apply further schemas to the same value. */
final class Logic {
  /** A branch for another kind of value altogether is the least likely to be meant. */
  private static final long OTHER_KIND = 1000;

  private final Rule[] allOf;
  private final Rule[] anyOf;
  private final Rule[] oneOf;
  private final @Nullable Rule not;
  private final @Nullable Rule condition;
  private final @Nullable Rule then;
  private final @Nullable Rule otherwise;
  private final Map<String, Rule> dependent;

  private Logic(Keywords keywords) {
    allOf =
        Stream.concat(Stream.ofNullable(keywords.reference()), Stream.of(keywords.rules("allOf")))
            .toArray(Rule[]::new);
    anyOf = keywords.rules("anyOf");
    oneOf = keywords.rules("oneOf");
    not = keywords.rule("not");
    condition = keywords.rule("if");
    then = keywords.rule("then");
    otherwise = keywords.rule("else");
    dependent = keywords.members("dependentSchemas", keywords::ruleAt);
  }

  static @Nullable Logic of(Keywords keywords) {
    return keywords.hasAny("$ref", "allOf", "anyOf", "oneOf", "not", "if", "dependentSchemas")
        ? new Logic(keywords)
        : null;
  }

  /** Every rule that may apply. */
  Stream<Rule> all() {
    return Stream.of(
            Stream.of(allOf, anyOf, oneOf).flatMap(Arrays::stream),
            Stream.of(not, condition, then, otherwise).flatMap(Stream::ofNullable),
            dependent.values().stream())
        .flatMap(rules -> rules);
  }

  /** Whether the rules that apply must all pass, and the value's keys alone say which they are. */
  boolean isConjunction() {
    return anyOf.length == 0 && oneOf.length == 0 && not == null && condition == null;
  }

  /** Gives the rules that the value is held to in any case. */
  private void binding(Validator validator, int node, Consumer<Rule> each) {
    Arrays.stream(allOf).forEach(each);
    Rule branch = chosen(validator, node);
    if (branch != null) {
      each.accept(branch);
    }
    dependent.forEach(
        (key, rule) -> {
          if (validator.tape.member(node, key) != Tape.NONE) {
            each.accept(rule);
          }
        });
  }

  /** Gives the rules whose evaluation of members and elements counts for this value. */
  void counted(Validator validator, int node, Consumer<Rule> each) {
    binding(validator, node, each);
    Stream.of(Stream.of(anyOf), Stream.of(oneOf), Stream.ofNullable(condition))
        .flatMap(rules -> rules)
        .filter(rule -> validator.passes(rule, node))
        .forEach(each);
  }

  private @Nullable Rule chosen(Validator validator, int node) {
    if (condition == null) {
      return null;
    }
    return validator.passes(condition, node) ? then : otherwise;
  }

  long check(Validator validator, int node) {
    long distance = 0;
    for (Rule rule : allOf) {
      distance += validator.apply(rule, node);
      if (validator.settled(distance)) {
        return distance;
      }
    }
    if (anyOf.length > 0 && matches(validator, anyOf, node, 1) == 0) {
      distance += nearest(validator, anyOf, node, "anyOf");
    }
    int matches = oneOf.length > 0 ? matches(validator, oneOf, node, 2) : 1;
    if (matches == 0) {
      distance += nearest(validator, oneOf, node, "oneOf");
    } else if (matches > 1) {
      distance += validator.fail(node, "oneOf", "matches more than one branch of oneOf", "");
    }
    if (not != null && validator.passes(not, node)) {
      distance += validator.fail(node, "not", "matches what the schema rules out", "");
    }
    Rule branch = chosen(validator, node);
    if (branch != null) {
      distance += validator.apply(branch, node);
    }
    if (!dependent.isEmpty()) {
      for (Map.Entry<String, Rule> entry : dependent.entrySet()) {
        if (validator.tape.member(node, entry.getKey()) != Tape.NONE) {
          distance += validator.apply(entry.getValue(), node);
        }
      }
    }
    return distance;
  }

  private static int matches(Validator validator, Rule[] branches, int node, int enough) {
    int matches = 0;
    for (int i = 0; i < branches.length && matches < enough; i++) {
      matches += validator.passes(branches[i], node) ? 1 : 0;
    }
    return matches;
  }

  private static long nearest(Validator validator, Rule[] branches, int node, String keyword) {
    if (validator.deciding()) {
      return Validator.CONSTRAINT;
    }
    int kind = validator.tape.kind(node);
    Rule nearest = branches[0];
    long least = Long.MAX_VALUE;
    for (Rule branch : branches) {
      long distance =
          validator.measure(branch, node) + (branch.types.admits(kind) ? 0 : OTHER_KIND);
      if (distance < least) {
        least = distance;
        nearest = branch;
      }
    }
    validator.failUnion(node, keyword, nearest);
    // A value that only needs a cast must not make the enclosing branch seem far.
    return least > OTHER_KIND && !Kind.isContainer(kind) ? least - OTHER_KIND : least;
  }
}
