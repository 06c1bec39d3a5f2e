package io.sluice.validation;

import static io.sluice.json.Tape.NONE;

import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords {@code unevaluatedProperties} and {@code unevaluatedItems}. */
final class Unevaluated {
  private final Rule owner;
  private final @Nullable Rule properties;
  private final @Nullable Rule items;

  private Unevaluated(Keywords keywords, Rule owner) {
    this.owner = owner;
    this.properties = keywords.rule("unevaluatedProperties");
    this.items = keywords.rule("unevaluatedItems");
  }

  static @Nullable Unevaluated of(Keywords keywords, Rule owner) {
    return keywords.hasAny("unevaluatedProperties", "unevaluatedItems")
        ? new Unevaluated(keywords, owner)
        : null;
  }

  private @Nullable Rule ruleFor(int kind) {
    if (kind == Kind.OBJECT) {
      return properties;
    }
    return kind == Kind.ARRAY ? items : null;
  }

  long check(Validator validator, int node) {
    Tape tape = validator.tape;
    int kind = tape.kind(node);
    Rule rest = ruleFor(kind);
    if (rest == null) {
      return 0;
    }
    Set<Rule> applied = new LinkedHashSet<>();
    collect(validator, owner, node, applied);
    for (Rule rule : applied) {
      if (rule != owner && rule.unevaluated != null && rule.unevaluated.ruleFor(kind) != null) {
        return 0;
      }
    }
    long distance = 0;
    int position = 0;
    for (int child = tape.first(node); child != NONE; child = tape.next(child), position++) {
      if (!evaluated(validator, applied, kind, child, position)) {
        distance +=
            kind == Kind.OBJECT
                ? ObjectRule.checkUndeclared(validator, rest, child, "unevaluatedProperties")
                : validator.apply(rest, child);
      }
    }
    return distance;
  }

  private static void collect(Validator validator, Rule rule, int node, Set<Rule> applied) {
    validator.step();
    if (applied.add(rule) && rule.logic != null) {
      rule.logic.counted(validator, node, inner -> collect(validator, inner, node, applied));
    }
  }

  private static boolean evaluated(
      Validator validator, Set<Rule> applied, int kind, int child, int position) {
    for (Rule rule : applied) {
      if (kind == Kind.OBJECT
          ? rule.object != null && rule.object.evaluates(validator, child)
          : rule.array != null && rule.array.evaluates(validator, child, position)) {
        return true;
      }
    }
    return false;
  }
}
