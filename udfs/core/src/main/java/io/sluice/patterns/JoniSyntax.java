package io.sluice.patterns;

import io.sluice.errors.Refusal;
import io.sluice.patterns.Term.Anchor;
import io.sluice.patterns.Term.Choice;
import io.sluice.patterns.Term.Group;
import io.sluice.patterns.Term.Look;
import io.sluice.patterns.Term.OneOf;
import io.sluice.patterns.Term.Reference;
import io.sluice.patterns.Term.Repeat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes a term in Ruby's syntax with ECMA-262's meaning. Every set is spelled out, so nothing
 * rests on what Joni takes a digit, a space or a line to be.
 */
final class JoniSyntax {
  private static final int MAX_LENGTH = 2 << 20;
  private static final String WORD = "[0-9A-Z_a-z]";
  private static final String BOUNDARY = "(?:(?<=W)(?!W)|(?<!W)(?=W))".replace("W", WORD);
  private static final String NO_BOUNDARY = "(?:(?<=W)(?=W)|(?<!W)(?!W))".replace("W", WORD);

  /** Joni throws on a count of the empty text, as in {@code (?:){2}}, but not on one of this. */
  private static final String EMPTY = "(?!(?!))";

  private static final CodePoints SURROGATES = CodePoints.of(0xD800, 0xDFFF);

  /** Whether a round of an enclosing loop can pass a term by. */
  private enum Within {
    NO_LOOP,
    EVERY_ROUND,
    SOME_ROUNDS;

    Within optional() {
      return this == NO_LOOP ? NO_LOOP : SOME_ROUNDS;
    }
  }

  private final StringBuilder out = new StringBuilder();
  private final Set<String> referenced;
  private final Map<String, Integer> closed = new HashMap<>();
  private int captures;

  private JoniSyntax(Term term) {
    referenced =
        term.all()
            .filter(Reference.class::isInstance)
            .map(reference -> ((Reference) reference).group())
            .collect(Collectors.toSet());
  }

  static String of(Term term) {
    JoniSyntax syntax = new JoniSyntax(term);
    syntax.enclose("(?:", term, Within.NO_LOOP);
    return syntax.out.toString();
  }

  private void write(Term term, Within within) {
    if (out.length() > MAX_LENGTH) {
      throw new Refusal("it is too large: use lower counts or fewer Unicode properties");
    }
    if (term instanceof OneOf one) {
      writeSet(one.set());
    } else if (term instanceof Anchor anchor) {
      out.append(
          switch (anchor) {
            case START -> "\\A";
            case END -> "\\z";
            case BOUNDARY -> BOUNDARY;
            case NO_BOUNDARY -> NO_BOUNDARY;
          });
    } else if (term instanceof Look look) {
      if (look.behind() && look.all().anyMatch(Reference.class::isInstance)) {
        throw new Refusal("a backreference within a lookbehind is not supported");
      }
      enclose(
          "(?" + (look.behind() ? "<" : "") + (look.negated() ? "!" : "="), look.body(), within);
    } else if (term instanceof Group group) {
      writeGroup(group, within);
    } else if (term instanceof Repeat repeat) {
      writeRepeat(repeat, within);
    } else if (term instanceof Reference reference) {
      // A group that has captured nothing, or has not ended yet, matches the empty text.
      Integer capture = closed.get(reference.group());
      out.append(capture == null ? EMPTY : "(?(" + capture + ")\\k<" + capture + ">|)");
    } else if (term instanceof Choice) {
      String separator = "";
      for (Term branch : term.parts()) {
        out.append(separator);
        write(branch, within.optional());
        separator = "|";
      }
    } else if (term.parts().isEmpty()) {
      out.append(EMPTY);
    } else {
      for (Term part : term.parts()) {
        if (part instanceof Choice) {
          enclose("(?:", part, within);
        } else {
          write(part, within);
        }
      }
    }
  }

  private void writeGroup(Group group, Within within) {
    if (!isReferenced(group)) {
      enclose("(?:", group.body(), within);
      return;
    }
    // ECMA-262 forgets a capture at each round of a loop, and Joni keeps it.
    if (within == Within.SOME_ROUNDS) {
      throw new Refusal(
          "a backreference to a group that some rounds of a loop leave out is not supported:"
              + " move the ? inside the group, as in (a?)");
    }
    int capture = ++captures;
    enclose("(", group.body(), within);
    closed.put(Integer.toString(group.number()), capture);
    closed.put(group.name(), capture);
  }

  private void writeRepeat(Repeat repeat, Within within) {
    Within inner = repeat.min() == 0 ? within.optional() : within;
    if (repeat.max() > 1 && inner == Within.NO_LOOP) {
      inner = Within.EVERY_ROUND;
    }
    // Joni leaves a loop after any empty round. ECMA-262 goes on up to the minimum, and past that
    // undoes the round and its captures.
    int spelled = 0;
    if (mayBeEmpty(repeat.body())) {
      boolean keepsCapture = repeat.max() > 1 || repeat.all().anyMatch(Look.class::isInstance);
      if (keepsCapture && repeat.all().anyMatch(this::isReferenced)) {
        throw new Refusal(
            "a backreference to a group in a loop that can match the empty text is not supported");
      }
      for (; repeat.max() > 1 && spelled < repeat.min(); spelled++) {
        enclose("(?:", repeat.body(), inner);
      }
    }
    if (spelled > 0 && spelled == repeat.max()) {
      return;
    }
    enclose("(?:", repeat.body(), inner);
    out.append('{').append(repeat.min() - spelled);
    if (repeat.max() != repeat.min()) {
      out.append(',').append(repeat.max() == Repeat.UNBOUNDED ? "" : repeat.max() - spelled);
    }
    // In Ruby, {n}? is an optional {n}.
    out.append(repeat.lazy() && repeat.max() != repeat.min() ? "}?" : "}");
  }

  private boolean isReferenced(Term term) {
    return term instanceof Group group
        && (referenced.contains(Integer.toString(group.number()))
            || referenced.contains(group.name()));
  }

  private static boolean mayBeEmpty(Term term) {
    if (term instanceof Choice) {
      return term.parts().stream().anyMatch(JoniSyntax::mayBeEmpty);
    }
    return term instanceof Look
        || (term instanceof Repeat repeat && repeat.min() == 0)
        || (!(term instanceof OneOf) && term.parts().stream().allMatch(JoniSyntax::mayBeEmpty));
  }

  private void enclose(String opening, Term body, Within within) {
    out.append(opening);
    write(body, within);
    out.append(')');
  }

  private void writeSet(CodePoints all) {
    CodePoints set = CodePoints.union(List.of(all.complement(), SURROGATES)).complement();
    if (set.ranges() == 0) {
      out.append("[^\\x{0}-\\x{10ffff}]");
      return;
    }
    out.append('[');
    for (int i = 0; i < set.ranges(); i++) {
      out.append("\\x{").append(Integer.toHexString(set.first(i))).append('}');
      if (set.last(i) > set.first(i)) {
        out.append("-\\x{").append(Integer.toHexString(set.last(i))).append('}');
      }
    }
    out.append(']');
  }
}
