package io.sluice.identify;

import io.sluice.errors.Refusal;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with {@code {subject}} and {@code {version}} in it, such as {@code
 * iglu:{subject}/jsonschema/{version}}. The subject is the shortest text that lets the rest match,
 * the version is a label, and {@code *} passes over any text.
 */
public final class NamePattern implements Serializable {
  /** Longer text names nothing, which also bounds the time of a match. */
  public static final int MAX_TEXT = 1000;

  private static final long serialVersionUID = 1L;
  private static final String SUBJECT = "{subject}";
  private static final String VERSION = "{version}";
  private static final int MAX_WILDCARDS = 2;
  private static final Pattern PIECE = Pattern.compile("\\{[^{}]*}|\\*+|[^{*]+|\\{");

  private final String text;
  private final Pattern regex;

  private NamePattern(String text, Pattern regex) {
    this.text = text;
    this.regex = regex;
  }

  /** What a text holds; a part is null if the pattern lacks it. */
  public record Match(@Nullable String subject, @Nullable String version) {}

  public static NamePattern of(String text) {
    if (!text.contains(SUBJECT) && !text.contains(VERSION)) {
      throw refusal(text, "needs {subject}, {version} or both");
    }
    StringBuilder regex = new StringBuilder();
    int wildcards = 0;
    Matcher pieces = PIECE.matcher(text);
    while (pieces.find()) {
      String piece = pieces.group();
      if (piece.equals(SUBJECT) || piece.equals(VERSION)) {
        if (text.indexOf(piece) < pieces.start()) {
          throw refusal(text, "has " + piece + " twice");
        }
        regex.append(
            piece.equals(SUBJECT)
                ? "(?<subject>.+?)"
                : "(?<version>[vV]?[0-9]{1,20}(?:[.-][0-9]{1,20}){0,15})");
      } else if (piece.startsWith("{")) {
        throw refusal(text, "has " + piece + ", but only {subject} and {version} are known");
      } else if (!piece.startsWith("*")) {
        regex.append(Pattern.quote(piece));
      } else if (++wildcards > MAX_WILDCARDS) {
        throw refusal(text, "has more than " + MAX_WILDCARDS + " of *");
      } else {
        regex.append(".*?");
      }
    }
    return new NamePattern(text, Pattern.compile(regex.toString(), Pattern.DOTALL));
  }

  public boolean hasSubject() {
    return text.contains(SUBJECT);
  }

  public boolean hasVersion() {
    return text.contains(VERSION);
  }

  /** Returns null unless the whole text matches. */
  public @Nullable Match match(String candidate) {
    Matcher matcher = regex.matcher(candidate);
    if (candidate.length() > MAX_TEXT || !matcher.matches()) {
      return null;
    }
    return new Match(
        hasSubject() ? matcher.group("subject") : null,
        hasVersion() ? matcher.group("version") : null);
  }

  @Override
  public String toString() {
    return text;
  }

  private static Refusal refusal(String text, String problem) {
    return new Refusal("the pattern \"" + text + "\" " + problem);
  }
}
