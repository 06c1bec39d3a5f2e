package io.sluice.patterns;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a pattern that stand for one character: escapes and classes. */
final class SetParser {
  /** Bounds the memory of a pattern that names large Unicode properties again and again. */
  private static final int MAX_RANGES = 500_000;

  private static final Pattern PROPERTY = Pattern.compile("([pP])\\{([^{}]*+)}");
  private static final Pattern SHORTHAND = Pattern.compile("[dDsSwW]");
  private static final Pattern CONTROL = Pattern.compile("c([A-Za-z])");
  private static final Pattern NUL = Pattern.compile("0(?![0-9])");
  private static final Pattern PAIR =
      Pattern.compile("u([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
  private static final Pattern HEX =
      Pattern.compile(
          "x\\p{XDigit}{2}|u\\p{XDigit}{4}|u\\{0*(?:10\\p{XDigit}{4}|\\p{XDigit}{1,5})}");
  private static final String UNCLOSED = "a [ is not closed";

  private final PatternText text;
  private int ranges;

  SetParser(PatternText text) {
    this.text = text;
  }

  /** Reads what follows a backslash. */
  CodePoints escape() {
    CodePoints set = namedSet();
    return set != null ? set : single(escapedCharacter());
  }

  /** Reads what follows an opening bracket. */
  CodePoints bracketed() {
    boolean negated = text.take("^");
    Set<CodePoints> members = new LinkedHashSet<>();
    while (!text.take("]")) {
      Member first = member();
      if (text.sees("-]") || !text.take("-")) {
        members.add(first.set());
        continue;
      }
      Member last = member();
      if (first.isNamed() || last.isNamed()) {
        text.tolerate("a range cannot start or end with a class");
        members.add(first.set());
        members.add(single('-'));
        members.add(last.set());
      } else if (first.set().first(0) > last.set().first(0)) {
        throw text.refusal("a range runs backwards: write \\- for a hyphen");
      } else {
        members.add(CodePoints.of(first.set().first(0), last.set().first(0)));
      }
    }
    CodePoints set = CodePoints.union(members);
    return negated ? set.complement() : set;
  }

  static CodePoints single(int codePoint) {
    return CodePoints.of(codePoint, codePoint);
  }

  private record Member(CodePoints set, boolean isNamed) {}

  private Member member() {
    int character = text.next(UNCLOSED);
    if (character != '\\') {
      return new Member(single(character), false);
    }
    CodePoints set = namedSet();
    return set != null
        ? new Member(set, true)
        : new Member(single(text.take("b") ? '\b' : escapedCharacter()), false);
  }

  private @Nullable CodePoints namedSet() {
    Matcher match = text.take(SHORTHAND);
    CodePoints set;
    if (match != null) {
      set =
          switch (match.group()) {
            case "d", "D" -> CodePoints.DIGIT;
            case "s", "S" -> CodePoints.SPACE;
            default -> CodePoints.WORD;
          };
    } else {
      match = text.take(PROPERTY);
      if (match == null) {
        return null;
      }
      set = UnicodeProperties.named(match.group(2));
      if (set == null) {
        throw text.refusal(
            "the Unicode property is not known: name a category such as Letter, a binary property"
                + " such as Alphabetic, or a script as in Script=Greek");
      }
    }
    ranges += set.ranges();
    if (ranges > MAX_RANGES) {
      throw text.refusal("too many Unicode properties are named");
    }
    return Character.isUpperCase(match.group().charAt(0)) ? set.complement() : set;
  }

  private int escapedCharacter() {
    Matcher match = text.take(PAIR);
    if (match != null) {
      return Character.toCodePoint((char) hex(match.group(1)), (char) hex(match.group(2)));
    }
    match = text.take(HEX);
    if (match != null) {
      return hex(match.group().substring(1).replace("{", "").replace("}", ""));
    }
    match = text.take(CONTROL);
    if (match != null) {
      return match.group(1).charAt(0) % 32;
    }
    if (text.take(NUL) != null) {
      return 0;
    }
    int character = text.next("a \\ ends the pattern: write \\\\ for a backslash");
    int control = "tnvfr".indexOf(character);
    if (control >= 0) {
      return '\t' + control;
    }
    // Other dialects give these a meaning, so to take one as the bare letter would be a guess.
    if (character < 0x80 && Character.isLetterOrDigit(character)) {
      throw text.refusal(
          "\\"
              + (char) character
              + " is not a whole ECMA-262 escape"
              + ("AZz".indexOf(character) >= 0 ? ": write ^ for the start and $ for the end" : ""));
    }
    return character;
  }

  private static int hex(String digits) {
    return Integer.parseInt(digits, 16);
  }
}
