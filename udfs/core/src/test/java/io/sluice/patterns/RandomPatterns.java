package io.sluice.patterns;

import java.util.Random;

/** Makes small patterns with no backreference, and texts that often match them. */
final class RandomPatterns {
  private static final String[] CHARACTERS = {"a", "a", "b", "1", "-", " ", "\n", "é", "😀"};
  private static final String[] SETS = {
    "a",
    "a",
    "b",
    "1",
    "é",
    "\\u{1F600}",
    ".",
    "\\d",
    "\\w",
    "\\W",
    "\\s",
    "[ab]",
    "[^a]",
    "[\\w\\-]",
    "[^]",
    "[]",
    "\\p{L}",
    "\\P{Ll}"
  };
  private static final String[] ANCHORS = {"^", "$", "\\b", "\\B"};
  private static final String[] COUNTS = {
    "*", "+", "?", "*?", "+?", "{2}", "{0,2}", "{2,}", "{2}?"
  };

  private final Random random;

  RandomPatterns(long seed) {
    random = new Random(seed);
  }

  String pattern() {
    return random.nextBoolean() ? choice(2) : "^(?:" + choice(2) + ")$";
  }

  String text() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      text.append(pick(CHARACTERS));
    }
    return text.toString();
  }

  private String choice(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      pattern.append(term(depth)).append(random.nextInt(6) == 0 ? "|" : "");
    }
    return pattern.toString();
  }

  private String term(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 11)) {
      case 0 -> pick(ANCHORS);
      case 1, 2, 3 -> pick(SETS);
      case 4, 5, 6 -> pick(SETS) + pick(COUNTS);
      case 7 -> pick("(?=", "(?!") + choice(depth - 1) + ")";
      case 8 -> pick("(?<=", "(?<!") + pick(SETS) + pick("", pick(SETS), "|^") + ")";
      default -> "(" + pick(SETS) + choice(depth - 1) + ")" + pick(COUNTS);
    };
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
