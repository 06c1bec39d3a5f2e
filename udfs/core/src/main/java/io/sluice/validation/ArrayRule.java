package io.sluice.validation;

import static io.sluice.json.Tape.NONE;

import io.sluice.json.Tape;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords that concern arrays. */
final class ArrayRule {
  private final Rule[] prefix;
  private final @Nullable Rule items;
  private final @Nullable Rule contains;
  private final int minContains;
  private final int maxContains;
  private final int minItems;
  private final int maxItems;
  private final boolean unique;

  private ArrayRule(Keywords keywords) {
    prefix = keywords.rules("prefixItems");
    items = keywords.rule("items");
    contains = keywords.rule("contains");
    minContains = keywords.count("minContains", 1);
    maxContains = keywords.count("maxContains", Integer.MAX_VALUE);
    minItems = keywords.count("minItems", 0);
    maxItems = keywords.count("maxItems", Integer.MAX_VALUE);
    unique = keywords.isTrue("uniqueItems");
  }

  static @Nullable ArrayRule of(Keywords keywords) {
    return keywords.hasAny(
            "prefixItems", "items", "contains", "minItems", "maxItems", "uniqueItems")
        ? new ArrayRule(keywords)
        : null;
  }

  /** Whether what one element may be depends on the others. */
  boolean comparesElements() {
    return unique || contains != null;
  }

  /** Whether an element counts as evaluated, for {@code unevaluatedItems}. */
  boolean evaluates(Validator validator, int element, int position) {
    return items != null
        || position < prefix.length
        || (contains != null && validator.passes(contains, element));
  }

  long check(Validator validator, int array) {
    Tape tape = validator.tape;
    long distance = 0;
    int count = 0;
    for (int element = tape.first(array); element != NONE; element = tape.next(element)) {
      Rule rule = count < prefix.length ? prefix[count] : items;
      count++;
      distance += rule == null ? 0 : rule.check(validator, element);
      if (validator.settled(distance)) {
        return distance;
      }
    }
    if (count < minItems) {
      distance += validator.fail(array, "minItems", "must have a length of at least ", minItems);
    }
    if (count > maxItems) {
      distance += validator.fail(array, "maxItems", "must have a length of at most ", maxItems);
    }
    if (unique && count > 1 && repeats(tape, array)) {
      distance += validator.fail(array, "uniqueItems", "must not have an element twice", "");
    }
    return contains == null ? distance : distance + checkContains(validator, array, contains);
  }

  private long checkContains(Validator validator, int array, Rule rule) {
    Tape tape = validator.tape;
    int matches = 0;
    for (int element = tape.first(array); element != NONE; element = tape.next(element)) {
      matches += validator.passes(rule, element) ? 1 : 0;
    }
    if (matches < minContains) {
      String keyword = minContains == 1 ? "contains" : "minContains";
      return validator.fail(array, keyword, "must have matching elements, at least ", minContains);
    }
    return matches > maxContains
        ? validator.fail(array, "maxContains", "must have matching elements, at most ", maxContains)
        : 0;
  }

  private static boolean repeats(Tape tape, int array) {
    Set<String> seen = new HashSet<>();
    for (int element = tape.first(array); element != NONE; element = tape.next(element)) {
      if (!seen.add(Canonical.of(tape, element))) {
        return true;
      }
    }
    return false;
  }
}
