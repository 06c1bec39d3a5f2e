package io.sluice.patterns;

import io.sluice.patterns.Term.Anchor;
import io.sluice.patterns.Term.Choice;
import io.sluice.patterns.Term.Group;
import io.sluice.patterns.Term.Look;
import io.sluice.patterns.Term.OneOf;
import io.sluice.patterns.Term.Repeat;
import io.sluice.patterns.Term.Sequence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** A term with no backreference as a graph (Thompson's construction), read in one direction. */
final class Nfa {
  private static final int ACCEPT = 0;
  private static final int NOWHERE = -1;
  private static final Term FORK = new Sequence(List.of());

  /** Passing {@code test} leads to {@code next}; a fork also leads to {@code other}. */
  private record Node(Term test, int next, int other) {}

  private final List<Node> nodes = new ArrayList<>();
  private final boolean backward;
  private final int start;
  private final int[] pending;

  Nfa(Term term, boolean backward) {
    this.backward = backward;
    add(FORK, NOWHERE, NOWHERE);
    this.start = link(term, ACCEPT);
    this.pending = new int[3 * nodes.size() + 1];
  }

  /** An upper bound on the nodes of a term, with those of its lookarounds. */
  static double size(Term term) {
    double inner = 1 + term.parts().stream().mapToDouble(part -> 1 + size(part)).sum();
    return term instanceof Repeat repeat
        ? inner * (1.0 + (repeat.max() == Repeat.UNBOUNDED ? repeat.min() : repeat.max()))
        : inner;
  }

  /**
   * The nodes that can be reached with no character read, from the given ones and from the start,
   * since a match may start anywhere.
   *
   * @param holds which anchors and lookarounds hold at this place
   */
  BitSet closure(int[] from, Predicate<Term> holds) {
    BitSet reached = new BitSet();
    System.arraycopy(from, 0, pending, 0, from.length);
    int count = from.length;
    pending[count++] = start;
    while (count > 0) {
      int index = pending[--count];
      if (index == NOWHERE || reached.get(index)) {
        continue;
      }
      reached.set(index);
      Node node = nodes.get(index);
      if (node.test() instanceof Sequence
          || (!(node.test() instanceof OneOf) && holds.test(node.test()))) {
        pending[count++] = node.next();
        pending[count++] = node.other();
      }
    }
    return reached;
  }

  static boolean accepts(BitSet closure) {
    return closure.get(ACCEPT);
  }

  /** Whether a match may still come of these nodes. */
  boolean isAlive(BitSet closure) {
    return accepts(closure) || closure.stream().anyMatch(i -> nodes.get(i).test() instanceof OneOf);
  }

  /** The nodes, in rising order, that reading a code point leads to. */
  int[] advance(BitSet closure, int codePoint) {
    BitSet next = new BitSet();
    for (int i = closure.nextSetBit(0); i >= 0; i = closure.nextSetBit(i + 1)) {
      Node node = nodes.get(i);
      if (node.test() instanceof OneOf one && one.set().contains(codePoint)) {
        next.set(node.next());
      }
    }
    return next.stream().toArray();
  }

  /** Adds the nodes of a term that is followed by {@code next}, and returns the first. */
  private int link(Term term, int next) {
    if (term instanceof OneOf || term instanceof Anchor || term instanceof Look) {
      return add(term, next, NOWHERE);
    }
    if (term instanceof Group group) {
      return link(group.body(), next);
    }
    if (term instanceof Repeat repeat) {
      return linkRepeat(repeat, next);
    }
    List<Term> parts = term.parts();
    int first = term instanceof Choice ? NOWHERE : next;
    for (int i = 0; i < parts.size(); i++) {
      Term part = parts.get(backward ? i : parts.size() - 1 - i);
      first = term instanceof Choice ? add(FORK, link(part, next), first) : link(part, first);
    }
    return first;
  }

  private int linkRepeat(Repeat repeat, int next) {
    int first = next;
    if (repeat.max() == Repeat.UNBOUNDED) {
      first = add(FORK, NOWHERE, NOWHERE);
      Node loop = new Node(FORK, link(repeat.body(), first), next);
      nodes.set(first, loop);
    } else {
      for (int i = repeat.min(); i < repeat.max(); i++) {
        first = add(FORK, link(repeat.body(), first), next);
      }
    }
    for (int i = 0; i < repeat.min(); i++) {
      first = link(repeat.body(), first);
    }
    return first;
  }

  private int add(Term test, int next, int other) {
    nodes.add(new Node(test, next, other));
    return nodes.size() - 1;
  }
}
