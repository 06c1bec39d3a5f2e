package io.sluice.patterns;

import java.util.List;
import java.util.stream.Stream;

/** A parsed pattern, or a part of one. */
sealed interface Term {
  /** The terms directly within this one. */
  default List<Term> parts() {
    return List.of();
  }

  /** This term and all within it, in the order in which they start. */
  default Stream<Term> all() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(Term::all));
  }

  /** One character of a set. */
  record OneOf(CodePoints set) implements Term {}

  record Sequence(List<Term> parts) implements Term {}

  record Choice(List<Term> parts) implements Term {}

  /** A term with one other inside it. */
  sealed interface Wrapper extends Term {
    Term body();

    @Override
    default List<Term> parts() {
      return List.of(body());
    }
  }

  record Repeat(Term body, int min, int max, boolean lazy) implements Wrapper {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }

  /** A capturing group, which has a number and may have a name. */
  record Group(Term body, int number, String name) implements Wrapper {}

  record Look(Term body, boolean behind, boolean negated) implements Wrapper {}

  /** A backreference, by a group's name or its number in digits. */
  record Reference(String group) implements Term {}

  /** What must hold between two characters. */
  enum Anchor implements Term {
    START,
    END,
    BOUNDARY,
    NO_BOUNDARY
  }
}
