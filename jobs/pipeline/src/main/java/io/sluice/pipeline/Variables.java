package io.sluice.pipeline;

import io.sluice.errors.Refusal;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code ${NAME}} and {@code ${NAME:-default}}. That happens after parsing, so a value is
 * never read as YAML. To let a reference stand unquoted within YAML's own braces, its braces are
 * masked as private-use characters while the file is parsed.
 */
record Variables(Map<String, String> environment) {
  private static final char OPEN = '\uf8f0';
  private static final char CLOSE = '\uf8f1';
  private static final String BODY =
      "([A-Za-z_][A-Za-z0-9_]*+)(?::-([^{}\\n" + CLOSE + "]{0,1000}+))?";
  private static final Pattern WRITTEN = Pattern.compile("\\$\\{(" + BODY + ")}");
  private static final Pattern MASKED = Pattern.compile("(\\$?)\\$" + OPEN + BODY + CLOSE);

  static String mask(String yaml) {
    return WRITTEN.matcher(yaml).replaceAll("\\$" + OPEN + "$1" + CLOSE);
  }

  static String unmask(String text) {
    return text.replace(OPEN, '{').replace(CLOSE, '}');
  }

  /** The value that masked text stands for. */
  String fill(String masked) {
    return MASKED.matcher(masked).replaceAll(found -> Matcher.quoteReplacement(value(found)));
  }

  private String value(MatchResult reference) {
    if (!reference.group(1).isEmpty()) {
      return unmask(reference.group().substring(1));
    }
    String name = reference.group(2);
    String value = environment.get(name);
    String fallback = reference.group(3);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      throw new Refusal(
          "the environment variable %s is not set. Set it, or give a default: ${%s:-value}"
              .formatted(name, name));
    }
    return value;
  }
}
