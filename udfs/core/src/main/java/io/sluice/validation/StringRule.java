package io.sluice.validation;

import io.sluice.json.JsonText;
import io.sluice.json.Tape;
import io.sluice.patterns.EcmaPattern;
import org.jspecify.annotations.Nullable;

/** The keywords that concern strings. */
final class StringRule {
  private static final int MAX_UTF8_BYTES = 4;

  private final int minLength;
  private final int maxLength;
  private final @Nullable EcmaPattern pattern;
  private final String patternText;
  private final @Nullable StringFormat format;

  private StringRule(Keywords keywords) {
    minLength = keywords.count("minLength", 0);
    maxLength = keywords.count("maxLength", Integer.MAX_VALUE);
    String source = keywords.text("pattern");
    pattern = source == null ? null : keywords.pattern(source);
    patternText = source == null ? "" : JsonText.shorten(source);
    String name = keywords.text("format");
    format = name == null ? null : StringFormat.named(name);
  }

  static @Nullable StringRule of(Keywords keywords) {
    return keywords.hasAny("minLength", "maxLength", "pattern", "format")
        ? new StringRule(keywords)
        : null;
  }

  long check(Validator validator, int node) {
    Tape tape = validator.tape;
    int bytes = tape.length(node);
    long distance = 0;
    if (bytes > maxLength || bytes / MAX_UTF8_BYTES < minLength) {
      int length = codePoints(tape.bytes(), tape.start(node), tape.end(node));
      if (length < minLength) {
        distance += validator.fail(node, "minLength", "must have a length of at least ", minLength);
      }
      if (length > maxLength) {
        distance += validator.fail(node, "maxLength", "must have a length of at most ", maxLength);
      }
    }
    if (pattern != null && !validator.find(pattern, tape.bytes(), tape.start(node), bytes, node)) {
      distance += validator.fail(node, "pattern", "must match ", patternText);
    }
    if (format != null && !format.matches(validator, node)) {
      distance += validator.fail(node, "format", "must have the format ", format);
    }
    return distance;
  }

  private static int codePoints(byte[] utf8, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      count += (utf8[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }
}
