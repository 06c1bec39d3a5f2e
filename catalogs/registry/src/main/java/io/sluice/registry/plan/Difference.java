package io.sluice.registry.plan;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Where two JSON values differ, the order of keys and the spelling of numbers aside. */
final class Difference {
  private static final int SHOWN = 8;
  private static final int VALUE_CHARS = 60;

  private Difference() {}

  static boolean none(JsonNode before, JsonNode after) {
    return before.equals((a, b) -> sameScalar(a, b) ? 0 : 1, after);
  }

  /** An indented line for each of the first few differences. */
  static String describe(JsonNode before, JsonNode after) {
    List<String> lines = new ArrayList<>();
    compare(JsonPointer.empty(), before, after, lines);
    return lines(lines);
  }

  /** The first few, each on an indented line of its own. */
  static String lines(List<String> lines) {
    return lines.stream().limit(SHOWN).map(line -> "\n  " + line).collect(Collectors.joining())
        + (lines.size() > SHOWN ? "\n  and " + (lines.size() - SHOWN) + " more" : "");
  }

  private static void compare(JsonPointer at, JsonNode before, JsonNode after, List<String> lines) {
    String place = at.matches() ? "the root" : at.toString();
    if (before.isObject() && after.isObject()) {
      Set<String> keys = new LinkedHashSet<>();
      before.fieldNames().forEachRemaining(keys::add);
      after.fieldNames().forEachRemaining(keys::add);
      keys.forEach(
          key -> compare(at.appendProperty(key), before.path(key), after.path(key), lines));
    } else if (before.isArray() && after.isArray()) {
      for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
        compare(at.appendIndex(i), before.path(i), after.path(i), lines);
      }
    } else if (before.isMissingNode()) {
      lines.add(place + ": added " + brief(after));
    } else if (after.isMissingNode()) {
      lines.add(place + ": removed " + brief(before));
    } else if (!sameScalar(before, after)) {
      lines.add(place + ": was " + brief(before) + ", now " + brief(after));
    }
  }

  private static boolean sameScalar(JsonNode a, JsonNode b) {
    return (a.isNumber() && b.isNumber())
        ? a.decimalValue().compareTo(b.decimalValue()) == 0
        : a.equals(b);
  }

  private static String brief(JsonNode value) {
    String text = value.toString();
    return text.codePointCount(0, text.length()) <= VALUE_CHARS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, VALUE_CHARS)) + "...";
  }
}
