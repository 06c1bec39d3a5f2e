package io.sluice.patterns;

import io.sluice.errors.Refusal;
import io.sluice.patterns.Term.Anchor;
import io.sluice.patterns.Term.Choice;
import io.sluice.patterns.Term.Group;
import io.sluice.patterns.Term.Look;
import io.sluice.patterns.Term.OneOf;
import io.sluice.patterns.Term.Reference;
import io.sluice.patterns.Term.Repeat;
import io.sluice.patterns.Term.Sequence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ECMA-262 pattern syntax into terms. Anything wrong is a {@link Refusal}. */
final class PatternParser {
  private static final int MAX_LENGTH = 100_000;
  private static final int MAX_NESTING = 50;
  private static final String NAME = "<([\\p{L}\\p{Nl}_$][\\p{L}\\p{Nl}\\p{M}\\p{Nd}\\p{Pc}$]*+)>";
  private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?" + NAME);
  private static final Pattern LOOK = Pattern.compile("\\(\\?(<?)([=!])");
  private static final Pattern REFERENCE = Pattern.compile("\\\\(?:([1-9][0-9]*+)|k" + NAME + ")");
  private static final Pattern COUNT = Pattern.compile("\\{0*([0-9]++)(?:(,)(?:0*([0-9]++))?)?}");
  private static final Pattern OPEN_COUNT = Pattern.compile("\\{,[0-9]++}");

  private final PatternText text;
  private final SetParser sets;
  private final Set<String> groups = new HashSet<>();
  private final List<String> references = new ArrayList<>();
  private int groupCount;
  private int nesting;

  /**
   * Makes a parser for one use.
   *
   * @param strict whether to refuse the slips that have only one meaning, but for needless escapes
   */
  PatternParser(String source, boolean strict) {
    if (source.length() > MAX_LENGTH) {
      throw new Refusal("it is longer than " + MAX_LENGTH + " characters");
    }
    this.text = new PatternText(source, strict);
    this.sets = new SetParser(text);
  }

  Term parse() {
    Term term = choice();
    if (text.take(")")) {
      throw text.refusal("a ) closes no group: write \\) for the character");
    }
    for (String group : references) {
      if (!groups.contains(group)) {
        throw new Refusal("a backreference names the group " + group + ", which does not exist");
      }
    }
    return term;
  }

  private Term choice() {
    List<Term> branches = new ArrayList<>();
    do {
      List<Term> terms = new ArrayList<>();
      while (!text.atEnd() && !text.sees("|") && !text.sees(")")) {
        terms.add(term());
      }
      branches.add(terms.size() == 1 ? terms.get(0) : new Sequence(terms));
    } while (text.take("|"));
    return branches.size() == 1 ? branches.get(0) : new Choice(branches);
  }

  private Term term() {
    if (text.take("^")) {
      return Anchor.START;
    }
    if (text.take("$")) {
      return Anchor.END;
    }
    if (text.take("\\b")) {
      return Anchor.BOUNDARY;
    }
    if (text.take("\\B")) {
      return Anchor.NO_BOUNDARY;
    }
    Matcher look = text.take(LOOK);
    if (look != null) {
      return new Look(enclosed(), !look.group(1).isEmpty(), look.group(2).equals("!"));
    }
    return repeated(atom());
  }

  private Term atom() {
    if (text.take("(?:")) {
      return enclosed();
    }
    if (text.sees("(")) {
      return group();
    }
    Matcher reference = text.take(REFERENCE);
    if (reference != null) {
      String group = reference.group(reference.group(1) != null ? 1 : 2);
      references.add(group);
      return new Reference(group);
    }
    if (text.sees(OPEN_COUNT)) {
      throw text.refusal("a count has no minimum: write {0,N}");
    }
    boolean count = text.sees(COUNT);
    int character = text.next("the pattern ends early");
    if (count || "*+?".indexOf(character) >= 0) {
      throw text.refusal("there is nothing to repeat: put \\ before a plain " + (char) character);
    }
    if ("{}]".indexOf(character) >= 0) {
      text.tolerate("a " + (char) character + " stands alone");
    }
    return new OneOf(
        switch (character) {
          case '.' -> CodePoints.DOT;
          case '[' -> sets.bracketed();
          case '\\' -> sets.escape();
          default -> SetParser.single(character);
        });
  }

  private Term group() {
    int number = ++groupCount;
    groups.add(Integer.toString(number));
    Matcher named = text.take(NAMED_GROUP);
    if (named != null) {
      if (!groups.add(named.group(1))) {
        throw text.refusal("two groups are named " + named.group(1));
      }
      return new Group(enclosed(), number, named.group(1));
    }
    if (text.take("(?")) {
      throw text.refusal(
          "(? must go on with :, =, !, <=, <! or <name>. There are no flags: for (?i), write [aA]");
    }
    text.take("(");
    return new Group(enclosed(), number, "");
  }

  private Term enclosed() {
    if (++nesting > MAX_NESTING) {
      throw text.refusal("groups nest more than " + MAX_NESTING + " deep");
    }
    Term body = choice();
    if (!text.take(")")) {
      throw text.refusal("a ( is not closed");
    }
    nesting--;
    return body;
  }

  private Term repeated(Term atom) {
    if (text.take("*")) {
      return repeat(atom, 0, Repeat.UNBOUNDED);
    }
    if (text.take("+")) {
      return repeat(atom, 1, Repeat.UNBOUNDED);
    }
    if (text.take("?")) {
      return repeat(atom, 0, 1);
    }
    Matcher count = text.take(COUNT);
    if (count == null) {
      return atom;
    }
    int min = number(count.group(1));
    int max = count.group(2) == null ? min : Repeat.UNBOUNDED;
    return repeat(atom, min, count.group(3) == null ? max : number(count.group(3)));
  }

  private Term repeat(Term atom, int min, int max) {
    if (min > max) {
      throw text.refusal("a count's minimum is above its maximum");
    }
    return new Repeat(atom, min, max, text.take("?"));
  }

  /** No text is long enough to tell a count of ten digits from no bound. */
  private static int number(String digits) {
    return digits.length() > 9 ? Repeat.UNBOUNDED : Integer.parseInt(digits);
  }
}
