package io.sluice.judge;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small schemas and values over few keys and scalars, so that they often meet. */
final class RandomSchemas {
  private static final List<String> KEYS = List.of("a", "b", "c", "ab");
  private static final List<String> TYPES =
      List.of("integer", "number", "string", "boolean", "null", "object", "array");
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "-1", "3", "1.5", "0.25", "10", "-2.5", "100000000000000000000");
  private static final List<String> STRINGS =
      List.of(
          "",
          "a",
          "ab",
          "b1",
          "1",
          "2.5",
          "é😀",
          "N/A",
          "true",
          "2020-02-29",
          "2021-02-29",
          "2020-01-01T10:00:00Z",
          "2020-01-01T25:00:00Z",
          "[1]",
          "a@b.org",
          "123e4567-e89b-12d3-a456-426614174000");
  private static final List<String> PATTERNS = List.of("^a", "b$", "^[0-9]+$", "^.{2}$");
  private static final List<String> FORMATS = List.of("date", "date-time", "uuid", "email");

  private static final Pattern SCALAR =
      Pattern.compile("(?<=^|[\\[,:])('[^']*'|[-.\\w]+)(?=$|[,\\]}])");

  private final Random random;

  RandomSchemas(Random random) {
    this.random = random;
  }

  String value(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0, 1 -> pick(NUMBERS);
      case 2, 3 -> quoted(STRINGS);
      case 4 -> pick(List.of("true", "false", "null"));
      case 5 -> list(0, () -> value(depth - 1));
      default -> members(KEYS, () -> value(depth - 1));
    };
  }

  /** The value with some of its scalars replaced, nearly always by others of their kind. */
  String kin(String value) {
    return SCALAR
        .matcher(value)
        .replaceAll(
            old -> {
              int choice = random.nextInt(20);
              return switch (choice < 10 ? '=' : choice == 10 ? '?' : old.group().charAt(0)) {
                case '=', 'n' -> old.group();
                case '?' -> value(1);
                case '\'' -> quoted(STRINGS);
                case 't', 'f' -> Boolean.toString(random.nextBoolean());
                default -> pick(NUMBERS);
              };
            });
  }

  /** References stand only below a member or an element, so that each consumes input. */
  String schema(int depth) {
    if (random.nextInt(15) == 0) {
      return Boolean.toString(random.nextInt(3) > 0);
    }
    return random
        .ints(0, depth > 0 ? 34 : 16)
        .distinct()
        .limit(1 + random.nextInt(3))
        .mapToObj(which -> keyword(which, depth - 1))
        .collect(
            Collectors.toMap(text -> text.substring(0, text.indexOf(':')), t -> t, (a, b) -> a))
        .values()
        .stream()
        .collect(Collectors.joining(",", "{", "}"));
  }

  private String keyword(int which, int depth) {
    Supplier<String> same = () -> schema(depth);
    Supplier<String> below = () -> random.nextInt(12) == 0 ? "{'$ref':'#'}" : schema(depth);
    int count = random.nextInt(3);
    return switch (which) {
      case 0, 1, 2 -> "'type':" + quoted(TYPES);
      case 3 -> "'type':['null'," + quoted(TYPES.subList(0, 4)) + "]";
      case 4 -> "'enum':" + list(1, () -> value(0));
      case 5 -> "'const':" + value(1);
      case 6 -> quoted(List.of("minimum", "exclusiveMinimum")) + ":" + pick(NUMBERS);
      case 7 -> quoted(List.of("maximum", "exclusiveMaximum")) + ":" + pick(NUMBERS);
      case 8 -> "'multipleOf':" + pick(List.of("2", "0.5", "0.1"));
      case 9 -> quoted(List.of("minLength", "maxLength", "minItems", "maxItems")) + ":" + count;
      case 10 -> "'pattern':" + quoted(PATTERNS);
      case 11 -> "'format':" + quoted(FORMATS);
      case 12 -> "'required':[" + quoted(KEYS) + "]";
      case 13 -> quoted(List.of("minProperties", "maxProperties")) + ":" + count;
      // networknt would also apply this keyword to the values of an object.
      case 14 -> "'if':{'type':'array'},'then':{'uniqueItems':true}";
      case 15 -> "'dependentRequired':" + members(KEYS, () -> "[" + quoted(KEYS) + "]");
      case 16, 17, 18, 19 -> "'properties':" + members(KEYS, below);
      case 20 -> "'patternProperties':" + members(PATTERNS, below);
      case 21 -> "'additionalProperties':" + (count == 0 ? "false" : below.get());
      case 22 -> "'propertyNames':" + schema(0);
      case 23 -> "'items':" + below.get();
      case 24 -> "'prefixItems':" + list(1, below);
      case 25 -> "'contains':" + below.get() + (count == 0 ? "" : ",'maxContains':" + count);
      case 26 -> "'allOf':" + list(1, same);
      case 27 -> "'anyOf':" + list(1, same);
      case 28 -> "'oneOf':" + list(1, same);
      case 29 -> "'not':" + same.get();
      case 30 -> "'if':" + same.get() + ",'then':" + same.get() + ",'else':" + same.get();
      case 31 -> "'dependentSchemas':" + members(KEYS, same);
      case 32 -> "'unevaluatedProperties':" + (count > 0 ? "false" : below.get());
      default -> "'unevaluatedItems':" + (count > 0 ? "false" : below.get());
    };
  }

  private String list(int least, Supplier<String> element) {
    return IntStream.range(0, least + random.nextInt(3))
        .mapToObj(i -> element.get())
        .collect(Collectors.joining(",", "[", "]"));
  }

  private String members(List<String> keys, Supplier<String> value) {
    return keys.stream()
        .filter(key -> random.nextBoolean())
        .map(key -> "'" + key + "':" + value.get())
        .collect(Collectors.joining(",", "{", "}"));
  }

  private String quoted(List<String> choices) {
    return "'" + pick(choices) + "'";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
