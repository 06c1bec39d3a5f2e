package io.sluice.patterns;

import io.sluice.errors.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern's source and a place in it. */
final class PatternText {
  private final String source;
  private final boolean strict;
  private int at;

  PatternText(String source, boolean strict) {
    this.source = source;
    this.strict = strict;
  }

  boolean atEnd() {
    return at == source.length();
  }

  boolean sees(String text) {
    return source.startsWith(text, at);
  }

  boolean sees(Pattern form) {
    return form.matcher(source).region(at, source.length()).lookingAt();
  }

  boolean take(String text) {
    boolean seen = sees(text);
    at += seen ? text.length() : 0;
    return seen;
  }

  /** Moves past text of a form and returns its match, or returns null if other text is next. */
  @Nullable Matcher take(Pattern form) {
    Matcher matcher = form.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  /** Takes a code point, which must be there. */
  int next(String problemAtEnd) {
    if (atEnd()) {
      throw refusal(problemAtEnd);
    }
    int codePoint = source.codePointAt(at);
    at += Character.charCount(codePoint);
    return codePoint;
  }

  /** Notes something that Unicode mode forbids but that has only one meaning. */
  void tolerate(String problem) {
    if (strict) {
      throw refusal(problem);
    }
  }

  Refusal refusal(String problem) {
    return new Refusal(problem + " (at character " + Math.max(1, at) + ")");
  }
}
