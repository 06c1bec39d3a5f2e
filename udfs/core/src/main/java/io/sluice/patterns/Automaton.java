package io.sluice.patterns;

import static io.sluice.patterns.Transitions.ACCEPTS;
import static io.sluice.patterns.Transitions.FLAGS;

import io.sluice.patterns.Term.Look;
import io.sluice.patterns.Term.OneOf;
import io.sluice.patterns.Term.Reference;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Matches with one table look-up a character, and no allocation once the table is warm. Each
 * lookaround first makes a pass of its own, to mark the places where it has a match: a lookbehind
 * reads forward and a lookahead backward.
 */
final class Automaton implements Engine {
  private static final int MAX_NODES = 20_000;
  private static final int MAX_SETS = 250;
  private static final int MAX_LOOKS = 8;
  private static final int MAX_COLUMNS = 1 << 14;

  private final Alphabet alphabet;
  private final Budget budget;
  private final boolean backward;
  private final Automaton[] looks;
  private final Transitions transitions;

  /** The byte positions, from the text's start, where the last pass saw a match end. */
  private final BitSet marks = new BitSet();

  private Automaton(Term term, boolean backward, Alphabet alphabet, Budget budget) {
    List<Look> own = outermostLooks(term).distinct().toList();
    this.alphabet = alphabet;
    this.budget = budget;
    this.backward = backward;
    this.looks =
        own.stream()
            .map(look -> new Automaton(look.body(), !look.behind(), alphabet, budget))
            .toArray(Automaton[]::new);
    this.transitions = new Transitions(term, backward, alphabet, own, budget);
  }

  static boolean canExpress(Term term) {
    long looks = term.all().filter(Look.class::isInstance).count();
    return term.all().noneMatch(Reference.class::isInstance)
        && looks <= MAX_LOOKS
        && Nfa.size(term) <= MAX_NODES
        && sets(term).size() <= MAX_SETS
        && (looks == 0 || (long) new Alphabet(sets(term)).size() << looks <= MAX_COLUMNS);
  }

  static Automaton of(Term term) {
    return new Automaton(term, false, new Alphabet(sets(term)), new Budget());
  }

  @Override
  public boolean find(byte[] utf8, int start, int end, long budgetNanos) {
    budget.reset(budgetNanos);
    if (looks.length > 0) {
      mark(utf8, start, end);
      return !marks.isEmpty();
    }
    int entry = 0;
    for (int at = start; at < end && (entry & FLAGS) == 0; ) {
      int lead = utf8[at];
      if (lead >= 0) {
        entry = transitions.next(entry, alphabet.letterOf(lead));
        at++;
      } else {
        entry = transitions.next(entry, alphabet.letterOf(codePointAt(utf8, at)));
        at += length(lead);
      }
    }
    if ((entry & FLAGS) == 0) {
      entry = transitions.next(entry, transitions.end());
    }
    return (entry & ACCEPTS) != 0;
  }

  private void mark(byte[] utf8, int start, int end) {
    for (Automaton look : looks) {
      look.mark(utf8, start, end);
    }
    marks.clear();
    int at = backward ? end : start;
    int entry = 0;
    while ((entry & Transitions.DEAD) == 0) {
      int found = 0;
      for (int i = 0; i < looks.length; i++) {
        found |= looks[i].marks.get(at - start) ? 1 << i : 0;
      }
      int next = at;
      int letter = transitions.end();
      if (at != (backward ? start : end)) {
        next = backward ? previous(utf8, at) : at + length(utf8[at]);
        letter = alphabet.letterOf(codePointAt(utf8, Math.min(at, next)));
      }
      entry = transitions.next(entry & ~FLAGS, transitions.column(letter, found));
      if ((entry & ACCEPTS) != 0) {
        marks.set(at - start);
      }
      at = next;
    }
  }

  private static int length(int lead) {
    return Math.max(1, Integer.numberOfLeadingZeros(~lead << 24));
  }

  private static int previous(byte[] utf8, int at) {
    int lead = at - 1;
    while ((utf8[lead] & 0xC0) == 0x80) {
      lead--;
    }
    return lead;
  }

  private static int codePointAt(byte[] utf8, int at) {
    int lead = utf8[at];
    if (lead >= 0) {
      return lead;
    }
    int length = length(lead);
    int codePoint = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      codePoint = (codePoint << 6) | (utf8[at + i] & 0x3F);
    }
    return codePoint;
  }

  private static Stream<Look> outermostLooks(Term term) {
    return term instanceof Look look
        ? Stream.of(look)
        : term.parts().stream().flatMap(Automaton::outermostLooks);
  }

  /** The sets that a term tests, and the one that word boundaries test. */
  private static List<CodePoints> sets(Term term) {
    Stream<CodePoints> tested =
        term.all().filter(OneOf.class::isInstance).map(one -> ((OneOf) one).set());
    return Stream.concat(Stream.of(CodePoints.WORD), tested).distinct().toList();
  }
}
