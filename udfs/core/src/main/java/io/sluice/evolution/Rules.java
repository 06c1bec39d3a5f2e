package io.sluice.evolution;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.schema.FlatSchema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Compares the rules on one value itself, as opposed to those on its members and elements. */
final class Rules {
  private static final int SHOWN_CHARS = 80;

  private final String pointer;
  private final Conjunction before;
  private final Conjunction after;
  private final Changes changes;
  private final Trials trials;

  /** A bound, scaled so that the greater is the tighter. */
  private record Bound(String text, BigDecimal tightness, boolean exclusive) {
    static final Comparator<Bound> ORDER =
        Comparator.comparing(Bound::tightness).thenComparing(Bound::exclusive);
  }

  Rules(String pointer, Conjunction before, Conjunction after, Changes changes, Trials trials) {
    this.pointer = pointer;
    this.before = before;
    this.after = after;
    this.changes = changes;
    this.trials = trials;
  }

  void compare(Kind kind) {
    listed(kind);
    rule("not");
    rule("if", "then", "else");
    switch (kind) {
      case STRING -> {
        counts("Length");
        rule("pattern");
        rule("format");
      }
      case INTEGER, NUMBER -> {
        bound("minimum", "exclusiveMinimum");
        bound("maximum", "exclusiveMaximum");
        rule(FlatSchema.INTEGER_LITERAL);
        compare(
            rules(before, "multipleOf"),
            rules(after, "multipleOf"),
            Rules::divides,
            (a, b) -> divides(b, a));
      }
      case ARRAY -> {
        counts("Items");
        rule("uniqueItems");
        rule("contains", "minContains", "maxContains");
      }
      case OBJECT -> {
        counts("Properties");
        rule("propertyNames");
        rule("dependentRequired");
        rule("dependentSchemas");
      }
      case BOOLEAN, NULL -> {}
    }
  }

  private void listed(Kind kind) {
    Set<JsonNode> was = before.listed();
    Set<JsonNode> now = after.listed();
    trials.spend(((was == null ? 0 : was.size()) + (now == null ? 0 : now.size())) / 4);
    if (kind == Kind.NULL) {
      return;
    }
    if (was != null && now != null) {
      String dropped = describe(was.stream().filter(value -> !now.contains(value)), kind);
      String gained = describe(now.stream().filter(value -> !was.contains(value)), kind);
      if (!dropped.isEmpty()) {
        changes.narrowed(pointer, "no longer allows " + dropped);
      }
      if (!gained.isEmpty()) {
        changes.widened(pointer, "now allows " + gained);
      }
    } else if (now != null) {
      changes.narrowed(pointer, "now limited to " + describe(now.stream(), kind));
    } else if (was != null) {
      changes.widened(pointer, "no longer limited to " + describe(was.stream(), kind));
    }
  }

  private void counts(String what) {
    bound("min" + what);
    bound("max" + what);
  }

  /** The keywords are an inclusive bound, then any exclusive one on the same side. */
  private void bound(String... keywords) {
    Optional<Bound> was = tightest(before, keywords);
    Optional<Bound> now = tightest(after, keywords);
    int order = Comparator.nullsFirst(Bound.ORDER).compare(now.orElse(null), was.orElse(null));
    if (order != 0) {
      changes.add(
          pointer,
          replacement(was.map(Bound::text).orElse(""), now.map(Bound::text).orElse("")),
          order > 0,
          order < 0);
    }
  }

  private static Optional<Bound> tightest(Conjunction value, String... keywords) {
    boolean lower = keywords[0].startsWith("min");
    boolean count = keywords.length == 1;
    List<Bound> bounds = new ArrayList<>();
    for (int i = 0; i < keywords.length; i++) {
      for (JsonNode limit : value.values(keywords[i])) {
        BigDecimal number = limit.decimalValue();
        if (!(lower && count && number.signum() == 0)) {
          bounds.add(new Bound(keywords[i] + " " + limit, lower ? number : number.negate(), i > 0));
        }
      }
    }
    return bounds.stream().max(Bound.ORDER);
  }

  /** A rule that is met or not as a whole: the first keyword, with the others that qualify it. */
  private void rule(String... keywords) {
    BiPredicate<JsonNode, JsonNode> same =
        (was, now) -> Sameness.same(before.flat(), was, after.flat(), now, trials);
    compare(rules(before, keywords), rules(after, keywords), same, same);
  }

  /** Each test takes an earlier rule, then a later one. */
  private void compare(
      List<JsonNode> was,
      List<JsonNode> now,
      BiPredicate<JsonNode, JsonNode> laterImplies,
      BiPredicate<JsonNode, JsonNode> earlierImplies) {
    List<JsonNode> lost =
        was.stream().filter(a -> now.stream().noneMatch(b -> laterImplies.test(a, b))).toList();
    List<JsonNode> gained =
        now.stream().filter(b -> was.stream().noneMatch(a -> earlierImplies.test(a, b))).toList();
    if (!lost.isEmpty() || !gained.isEmpty()) {
      changes.add(
          pointer,
          was.size() == 1 && now.size() == 1
              ? replacement(describe(was), describe(now))
              : replacement(describe(lost), describe(gained)),
          !gained.isEmpty(),
          !lost.isEmpty());
    }
  }

  private static List<JsonNode> rules(Conjunction value, String... keywords) {
    List<JsonNode> rules = new ArrayList<>();
    for (JsonNode schema : value.schemas()) {
      boolean off = keywords[0].equals("uniqueItems") && !schema.path(keywords[0]).booleanValue();
      if (schema.has(keywords[0]) && !off) {
        ObjectNode rule = JsonNodeFactory.instance.objectNode();
        Stream.of(keywords).filter(schema::has).forEach(key -> rule.set(key, schema.get(key)));
        rules.add(rule);
      }
    }
    return rules;
  }

  private static boolean divides(JsonNode divisor, JsonNode multiple) {
    BigDecimal step = divisor.get("multipleOf").decimalValue();
    return multiple.get("multipleOf").decimalValue().remainder(step).signum() == 0;
  }

  private static String replacement(String was, String now) {
    if (was.isEmpty() || now.isEmpty()) {
      return was.isEmpty() ? "added " + now : "removed " + was;
    }
    return was.equals(now) ? "changed " + was : "was " + was + ", now " + now;
  }

  private static String describe(List<JsonNode> rules) {
    return brief(
        rules.stream()
            .flatMap(
                rule -> rule.propertyStream().map(part -> part.getKey() + " " + part.getValue())));
  }

  private static String describe(Stream<JsonNode> values, Kind kind) {
    return brief(values.filter(value -> Kind.of(value) == kind).map(JsonNode::toString));
  }

  private static String brief(Stream<String> parts) {
    return StringUtils.abbreviate(
        parts.limit(SHOWN_CHARS).collect(Collectors.joining(", ")), SHOWN_CHARS);
  }
}
