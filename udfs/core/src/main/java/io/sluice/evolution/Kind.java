package io.sluice.evolution;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** JSON's types, less any overlap: {@code NUMBER} is the numbers that are not whole. */
enum Kind {
  STRING,
  INTEGER,
  NUMBER,
  BOOLEAN,
  OBJECT,
  ARRAY,
  NULL;

  static Kind of(JsonNode value) {
    return value.canConvertToExactIntegral() ? INTEGER : valueOf(value.getNodeType().name());
  }

  /** The kinds that a value of {@code type} allows. */
  static Set<Kind> named(JsonNode type) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (JsonNode name : type.isArray() ? type : List.of(type)) {
      kinds.add(valueOf(name.asText().toUpperCase(Locale.ROOT)));
    }
    if (kinds.contains(NUMBER)) {
      kinds.add(INTEGER);
    }
    return kinds;
  }

  static String describe(Set<Kind> kinds) {
    if (kinds.isEmpty() || kinds.size() == values().length) {
      return kinds.isEmpty() ? "forbidden" : "any type";
    }
    return kinds.stream()
        .filter(kind -> kind != INTEGER || !kinds.contains(NUMBER))
        .map(kind -> kind.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(" or "));
  }
}
