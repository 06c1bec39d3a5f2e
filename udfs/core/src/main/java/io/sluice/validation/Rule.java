package io.sluice.validation;

import io.sluice.json.Kind;
import io.sluice.json.Tape;
import io.sluice.patterns.EcmaPattern;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

  /** The forms for which only the keywords of their own kind remain to be checked. */
  private int typed;

  Rule() {}

  /**
   * Compiles the self-contained schema of a revision.
   *
   * @param patterns those that the thread's other rules have, by source; new ones are added
   */
  public static Rule compile(String schema, Map<String, EcmaPattern> patterns) {
    return Keywords.compile(schema, patterns);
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
      for (int kind = Kind.OBJECT; kind <= Kind.NUMBER; kind++) {
        typed |= types.forms(kind);
      }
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
    Tape tape = validator.tape;
    if (validator.demands != null) {
      return trace(validator, node, validator.demands);
    }
    if (tape.isAmong(node, free)) {
      return 0;
    }
    return tape.isAmong(node, typed) ? checkKind(validator, node) : examine(validator, node);
  }

  /** Checks what a value's outline decides, and lists the rest. */
  private long trace(Validator validator, int node, Demands rest) {
    int kind = validator.tape.kind(node);
    if (Kind.isContainer(kind)
        && constants == null
        && unevaluated == null
        && (logic == null || logic.isConjunction())
        && (object == null || !object.judgesKeys())
        && (array == null || !array.comparesElements())) {
      return examine(validator, node);
    }
    if ((Kind.forms(kind, 0) & ~free) != 0) {
      rest.add(this, node);
    }
    return 0;
  }

  private long checkKind(Validator validator, int node) {
    int kind = validator.tape.kind(node);
    if (kind == Kind.STRING) {
      return string == null ? 0 : string.check(validator, node);
    } else if (kind == Kind.NUMBER) {
      return number == null ? 0 : number.check(validator, node);
    } else if (kind == Kind.OBJECT) {
      return object == null ? 0 : object.check(validator, node);
    }
    return kind != Kind.ARRAY || array == null ? 0 : array.check(validator, node);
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
    distance += checkKind(validator, node);
    if (logic != null && !validator.settled(distance)) {
      distance += logic.check(validator, node);
    }
    if (unevaluated != null && !validator.settled(distance)) {
      distance += unevaluated.check(validator, node);
    }
    return distance;
  }
}
