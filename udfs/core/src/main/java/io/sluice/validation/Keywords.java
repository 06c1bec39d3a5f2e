package io.sluice.validation;

import static io.sluice.json.Tape.NONE;

import io.sluice.json.Kind;
import io.sluice.json.Numeral;
import io.sluice.json.Tape;
import io.sluice.json.TapeReader;
import io.sluice.patterns.EcmaPattern;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The keywords of one subschema, as the rules read them while a schema is compiled. */
final class Keywords {
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Integer.MAX_VALUE);

  final Tape tape;

  private final Document document;
  private final int node;

  /** What the subschemas of one schema share. */
  private static final class Document {
    final Tape tape;
    final Map<String, Integer> targets = new HashMap<>(Map.of("#", 0));
    final Map<Integer, Rule> rules = new HashMap<>();
    final Map<String, EcmaPattern> patterns;
    final Deque<Runnable> undefined = new ArrayDeque<>();

    Document(Tape tape, Map<String, EcmaPattern> patterns) {
      this.tape = tape;
      this.patterns = patterns;
    }
  }

  private Keywords(Document document, int node) {
    this.tape = document.tape;
    this.document = document;
    this.node = node;
  }

  static Rule compile(String schema, Map<String, EcmaPattern> patterns) {
    Document document = new Document(TapeReader.trusted(schema), patterns);
    Keywords root = new Keywords(document, 0);
    root.members("$defs", definition -> definition)
        .forEach((name, definition) -> document.targets.put("#/$defs/" + name, definition));
    Rule rule = root.ruleAt(0);
    while (!document.undefined.isEmpty()) {
      document.undefined.pop().run();
    }
    return rule;
  }

  /** Whether this is the schema {@code false}. */
  boolean isFalse() {
    return tape.kind(node) == Kind.FALSE;
  }

  /** The node of a keyword's value, or {@link Tape#NONE}. */
  int value(String keyword) {
    return tape.member(node, keyword);
  }

  boolean hasAny(String... keywords) {
    for (String keyword : keywords) {
      if (value(keyword) != NONE) {
        return true;
      }
    }
    return false;
  }

  boolean isTrue(String keyword) {
    return hasAny(keyword) && tape.kind(value(keyword)) == Kind.TRUE;
  }

  @Nullable String text(String keyword) {
    return hasAny(keyword) ? tape.text(value(keyword)) : null;
  }

  @Nullable BigDecimal number(String keyword) {
    return hasAny(keyword) ? new Numeral(tape).at(value(keyword)).toDecimal() : null;
  }

  int count(String keyword, int otherwise) {
    BigDecimal count = number(keyword);
    return count == null ? otherwise : count.min(MAX_COUNT).intValue();
  }

  @Nullable Rule rule(String keyword) {
    return hasAny(keyword) ? ruleAt(value(keyword)) : null;
  }

  Rule[] rules(String keyword) {
    return elements(value(keyword), this::ruleAt).toArray(Rule[]::new);
  }

  /** The rule that {@code $ref} names. */
  @Nullable Rule reference() {
    return hasAny("$ref") ? ruleAt(target(node)) : null;
  }

  EcmaPattern pattern(String source) {
    return document.patterns.computeIfAbsent(source, EcmaPattern::compile);
  }

  /** The elements of an array; none if it is absent. */
  <T> List<T> elements(int array, IntFunction<T> read) {
    List<T> elements = new ArrayList<>();
    for (int at = array == NONE ? NONE : tape.first(array); at != NONE; at = tape.next(at)) {
      elements.add(read.apply(at));
    }
    return elements;
  }

  /** The members of a keyword's object; none if it is absent. */
  <T> Map<String, T> members(String keyword, IntFunction<T> read) {
    Map<String, T> members = new LinkedHashMap<>();
    for (int member : elements(value(keyword), at -> at)) {
      members.put(tape.name(member), read.apply(member));
    }
    return members;
  }

  Rule ruleAt(int subschema) {
    // A subschema that only refers on is its target.
    boolean alias = tape.member(subschema, "$ref") != NONE && tape.count(subschema) == 1;
    int at = alias ? target(subschema) : subschema;
    return document.rules.computeIfAbsent(
        at,
        unused -> {
          Rule rule = new Rule();
          document.undefined.add(() -> rule.define(new Keywords(document, at)));
          return rule;
        });
  }

  private int target(int subschema) {
    String reference = tape.text(tape.member(subschema, "$ref"));
    return Objects.requireNonNull(document.targets.get(reference), reference);
  }
}
