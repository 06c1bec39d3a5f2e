package io.sluice.validation;

import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A compiled schema or subschema: its keywords, grouped by the kind of value that they concern. A
 * rule is used by one thread.
 */
public final class Rule {
  Types types = Types.ANY;
  @Nullable Constants constants;
  @Nullable StringRule string;
  @Nullable NumberRule number;
  @Nullable ObjectRule object;
  @Nullable ArrayRule array;
  @Nullable Logic logic;
  @Nullable Unevaluated unevaluated;

  /** The {@link Kind#forms} that pass with no look at their value. */
  private int free;

  Rule() {}

  /** Compiles the self-contained schema of a revision. */
  public static Rule compile(String schema) {
    return Keywords.compile(schema);
  }

  /** Rules can refer to one another in a circle, so each is made first and defined later. */
  void define(Keywords keywords) {
    types = Types.of(keywords);
    constants = Constants.of(keywords);
    string = StringRule.of(keywords);
    number = NumberRule.of(keywords);
    object = ObjectRule.of(keywords);
    array = ArrayRule.of(keywords);
    logic = Logic.of(keywords);
    unevaluated = Unevaluated.of(keywords, this);
    if (constants == null && logic == null && unevaluated == null) {
      free =
          (string == null ? types.forms(Kind.STRING) : 0)
              | (number == null ? types.forms(Kind.NUMBER) : 0)
              | (object == null ? types.forms(Kind.OBJECT) : 0)
              | (array == null ? types.forms(Kind.ARRAY) : 0)
              | types.forms(Kind.TRUE)
              | types.forms(Kind.FALSE)
              | types.forms(Kind.NULL);
    }
  }

  /** Whether the schema names the field at the end of these keys, in any branch. */
  public boolean mentions(List<String> keys) {
    Set<Rule> rules = Set.of(this);
    for (String key : keys) {
      Set<Rule> inner = new HashSet<>();
      for (Rule rule : withBranches(rules)) {
        if (rule.object != null) {
          rule.object.collect(key, inner);
        }
      }
      rules = inner;
    }
    return !rules.isEmpty();
  }

  private static Set<Rule> withBranches(Set<Rule> rules) {
    Set<Rule> all = new HashSet<>(rules);
    Deque<Rule> open = new ArrayDeque<>(rules);
    while (!open.isEmpty()) {
      Logic branches = open.pop().logic;
      if (branches != null) {
        branches.all().filter(all::add).forEach(open::push);
      }
    }
    return all;
  }

  /** Whether checking a value can lead to other rules. */
  boolean branches() {
    return logic != null || object != null || array != null;
  }

  long check(Validator validator, int node) {
    return validator.tape.isAmong(node, free) ? 0 : examine(validator, node);
  }

  private long examine(Validator validator, int node) {
    Tape tape = validator.tape;
    int kind = tape.kind(node);
    long distance = types.check(validator, node, kind);
    if (constants != null) {
      distance += constants.check(validator, node);
    }
    if (validator.settled(distance)) {
      return distance;
    }
    if (kind == Kind.STRING) {
      distance += string == null ? 0 : string.check(validator, node);
    } else if (kind == Kind.NUMBER) {
      distance += number == null ? 0 : number.check(validator, node);
    } else if (kind == Kind.OBJECT) {
      distance += object == null ? 0 : object.check(validator, node);
    } else if (kind == Kind.ARRAY) {
      distance += array == null ? 0 : array.check(validator, node);
    }
    if (logic != null && !validator.settled(distance)) {
      distance += logic.check(validator, node);
    }
    if (unevaluated != null && !validator.settled(distance)) {
      distance += unevaluated.check(validator, node);
    }
    return distance;
  }
}
