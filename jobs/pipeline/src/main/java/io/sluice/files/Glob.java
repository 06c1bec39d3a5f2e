package io.sluice.files;

import io.sluice.errors.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A shell's pattern for paths with {@code /} between their parts. A folder that it matches is taken
 * with all that it holds. Unlike the JDK's, it serves S3 keys too, and {@code **} with a slash also
 * stands for no folder.
 */
final class Glob {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{]");
  private static final Pattern PIECE =
      Pattern.compile("\\*\\*+/?|\\[(!?)([^\\]/]+)]|.", Pattern.DOTALL);

  private final Pattern regex;

  private final String prefix;

  Glob(String text) {
    prefix = SPECIAL.split(text, 2)[0];
    StringBuilder pattern = new StringBuilder();
    int braces = 0;
    for (Matcher pieces = PIECE.matcher(text); pieces.find(); ) {
      String piece = pieces.group();
      braces += piece.equals("{") ? 1 : piece.equals("}") ? -1 : 0;
      pattern.append(
          switch (piece) {
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "}" -> ")";
            case "," -> braces > 0 ? "|" : ",";
            default -> other(pieces);
          });
    }
    try {
      regex = Pattern.compile(pattern + "(?:/.*)?", Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw new Refusal("'" + text + "' is not a valid glob: check its { } and [ ]", e);
    }
  }

  static boolean isIn(String text) {
    return SPECIAL.matcher(text).find();
  }

  /** The text before the first wildcard. */
  String prefix() {
    return prefix;
  }

  boolean matches(String path) {
    return regex.matcher(path).matches();
  }

  boolean mayMatchWithin(String folder) {
    Matcher matcher = regex.matcher(folder + "/");
    return matcher.matches() || matcher.hitEnd();
  }

  private static String other(Matcher piece) {
    if (piece.group().startsWith("**")) {
      return piece.group().endsWith("/") ? "(?:.*/)?" : ".*";
    }
    if (piece.group(2) == null) {
      return Pattern.quote(piece.group());
    }
    String members = piece.group(2).replaceAll("[\\\\\\[&^]", "\\\\$0");
    return (piece.group(1).isEmpty() ? "[" : "[^/") + members + "]";
  }
}
