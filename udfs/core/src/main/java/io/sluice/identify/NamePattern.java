package io.sluice.identify;

import io.sluice.errors.Refusal;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with {@code {subject}} and {@code {version}} in it, such as {@code
 * iglu:{subject}/jsonschema/{version}}. The version is a label. From left to right, the subject and
 * each {@code *} take the shortest text that lets the rest match.
 */
public final class NamePattern implements Serializable {
  /** Longer text names nothing, which also bounds the time of a match. */
  public static final int MAX_TEXT = 1000;

  private static final long serialVersionUID = 1L;
  private static final String SUBJECT = "{subject}";
  private static final String VERSION = "{version}";
  private static final String WILDCARD = "*";
  private static final int MAX_WILDCARDS = 2;
  private static final Pattern PIECE = Pattern.compile("\\{[^{}]*+}|\\*+|[^{*]+|\\{");
  private static final Pattern LABEL = Pattern.compile("[vV]?[0-9]{1,20}(?:[.-][0-9]{1,20}){0,15}");

  private final String text;
  private final String[] pieces;

  private NamePattern(String text, List<String> pieces) {
    this.text = text;
    this.pieces = pieces.toArray(String[]::new);
  }

  /** What a text holds; a part is null if the pattern lacks it. */
  public record Match(@Nullable String subject, @Nullable String version) {}

  public static NamePattern of(String text) {
    if (!text.contains(SUBJECT) && !text.contains(VERSION)) {
      throw refusal(text, "needs {subject}, {version} or both");
    }
    List<String> pieces = new ArrayList<>();
    Matcher matcher = PIECE.matcher(text);
    while (matcher.find()) {
      String piece = matcher.group().startsWith(WILDCARD) ? WILDCARD : matcher.group();
      if (piece.startsWith("{") && !piece.equals(SUBJECT) && !piece.equals(VERSION)) {
        throw refusal(text, "has " + piece + ", but only {subject} and {version} are known");
      }
      if (piece.startsWith("{") && pieces.contains(piece)) {
        throw refusal(text, "has " + piece + " twice");
      }
      pieces.add(piece);
      if (Collections.frequency(pieces, WILDCARD) > MAX_WILDCARDS) {
        throw refusal(text, "has more than " + MAX_WILDCARDS + " of *");
      }
    }
    return new NamePattern(text, pieces);
  }

  public boolean hasSubject() {
    return text.contains(SUBJECT);
  }

  public boolean hasVersion() {
    return text.contains(VERSION);
  }

  /** Returns null unless the whole text matches. */
  public @Nullable Match match(String candidate) {
    return candidate.length() > MAX_TEXT ? null : new Search(candidate).from(0, 0);
  }

  @Override
  public String toString() {
    return text;
  }

  /** A search that tries each end of a subject or wildcard once, so it stays quick on any text. */
  private final class Search {
    private final String candidate;

    /** For each piece, how many of the last places in the text have failed as its end. */
    private final int[] failedEnds = new int[pieces.length];

    Search(String candidate) {
      this.candidate = candidate;
    }

    @Nullable Match from(int index, int at) {
      if (index == pieces.length) {
        return at == candidate.length() ? new Match(null, null) : null;
      }
      String piece = pieces[index];
      return switch (piece) {
        case VERSION -> version(index, at);
        case SUBJECT, WILDCARD -> shortest(index, at, piece.equals(SUBJECT));
        default -> candidate.startsWith(piece, at) ? from(index + 1, at + piece.length()) : null;
      };
    }

    private @Nullable Match shortest(int index, int at, boolean isSubject) {
      int first = isSubject ? at + 1 : at;
      for (int end = first; end <= candidate.length() - failedEnds[index]; end++) {
        boolean splitsPair =
            end < candidate.length() && Character.isLowSurrogate(candidate.charAt(end));
        Match rest = splitsPair ? null : from(index + 1, end);
        if (rest != null) {
          return isSubject ? new Match(candidate.substring(at, end), rest.version()) : rest;
        }
      }
      failedEnds[index] = Math.max(failedEnds[index], candidate.length() + 1 - first);
      return null;
    }

    private @Nullable Match version(int index, int at) {
      Matcher label = LABEL.matcher(candidate).region(at, candidate.length());
      for (int end = label.lookingAt() ? label.end() : at; end > at; end--) {
        Match rest = Character.isDigit(candidate.charAt(end - 1)) ? from(index + 1, end) : null;
        if (rest != null) {
          return new Match(rest.subject(), candidate.substring(at, end));
        }
      }
      return null;
    }
  }

  private static Refusal refusal(String text, String problem) {
    return new Refusal("the pattern \"" + text + "\" " + problem);
  }
}
