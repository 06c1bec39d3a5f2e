package io.sluice.evolution;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Walks two schemas side by side, from the top down. A definition that several fields share is
 * reported under the first of them.
 */
final class Comparison {
  private record Pair(String pointer, Conjunction before, Conjunction after) {}

  private final Trials trials;
  private final Changes changes = new Changes();
  private final Deque<Pair> open = new ArrayDeque<>();
  private final Set<List<Conjunction>> seen = new HashSet<>();

  Comparison(Trials trials) {
    this.trials = trials;
  }

  List<Change> ofValues(Conjunction before, Conjunction after) {
    descend("", before, after);
    return finish();
  }

  List<Change> ofAlternatives(Conjunction before, Conjunction after, Kind kind) {
    compare("", before, after, kind);
    return finish();
  }

  Changes changes() {
    return changes;
  }

  /** Compares a member or element in its turn. */
  void descend(String pointer, Conjunction before, Conjunction after) {
    trials.spend(1 + before.schemas().size() + after.schemas().size() + pointer.length() / 64);
    if (seen.add(List.of(before, after))) {
      open.add(new Pair(pointer, before, after));
    }
  }

  /** The kinds that some alternative allows. */
  Set<Kind> kinds(Conjunction value) {
    return kinds(alternatives(value));
  }

  private List<Change> finish() {
    for (Pair pair = open.poll(); pair != null; pair = open.poll()) {
      compare(pair);
    }
    return changes.list();
  }

  private void compare(Pair pair) {
    List<Conjunction> before = alternatives(pair.before());
    List<Conjunction> after = alternatives(pair.after());
    Set<Kind> was = kinds(before);
    Set<Kind> now = kinds(after);
    if (!was.equals(now)) {
      changes.add(
          pair.pointer(),
          "was " + Kind.describe(was) + ", now " + Kind.describe(now),
          !now.containsAll(was),
          !was.containsAll(now));
    }
    was.retainAll(now);
    for (Kind kind : was) {
      List<Conjunction> from = allowing(before, kind);
      List<Conjunction> to = allowing(after, kind);
      if (from.size() == 1 && to.size() == 1) {
        compare(pair.pointer(), from.get(0), to.get(0), kind);
      } else {
        match(pair.pointer(), from, to, kind);
      }
    }
  }

  private void compare(String pointer, Conjunction before, Conjunction after, Kind kind) {
    new Rules(pointer, before, after, changes, trials).compare(kind);
    if (kind == Kind.OBJECT) {
      Members.compareFields(pointer, before, after, this);
    } else if (kind == Kind.ARRAY) {
      Members.compareElements(pointer, before, after, this);
    }
  }

  /** Producers need a later alternative for each earlier one, and readers the reverse. */
  private void match(String pointer, List<Conjunction> from, List<Conjunction> to, Kind kind) {
    for (int i = 0; i < from.size(); i++) {
      Conjunction before = from.get(i);
      for (Change c :
          nearest(to, i, after -> trials.compare(before, after, kind), Change::breaksProducers)) {
        if (c.breaksProducers() || !c.breaksReaders()) {
          changes.add(pointer + c.pointer(), c.description(), c.breaksProducers(), false);
        }
      }
    }
    for (int i = 0; i < to.size(); i++) {
      Conjunction after = to.get(i);
      for (Change c :
          nearest(from, i, before -> trials.compare(before, after, kind), Change::breaksReaders)) {
        if (c.breaksReaders()) {
          changes.widened(pointer + c.pointer(), c.description());
        }
      }
    }
  }

  /**
   * The changes against the first candidate that breaks nothing, or else the one that differs
   * least.
   */
  private static List<Change> nearest(
      List<Conjunction> candidates,
      int likeliest,
      Function<Conjunction, List<Change>> trial,
      Predicate<Change> breaks) {
    List<Change> nearest = List.of();
    for (int i = 0; i < candidates.size(); i++) {
      int offset = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      List<Change> found =
          trial.apply(candidates.get(Math.floorMod(likeliest + offset, candidates.size())));
      if (found.stream().noneMatch(breaks)) {
        return found;
      }
      if (i == 0 || found.size() < nearest.size()) {
        nearest = found;
      }
    }
    return nearest;
  }

  /** The conjunctions, with no union left in them, of which a value must meet one. */
  private List<Conjunction> alternatives(Conjunction value) {
    List<Conjunction> alternatives = new ArrayList<>();
    Deque<Conjunction> rest = new ArrayDeque<>(List.of(value));
    for (Conjunction next = rest.poll(); next != null; next = rest.poll()) {
      if (next.unions().isEmpty()) {
        alternatives.add(next);
      } else {
        trials.spend(next.unions().get(0).size() * (next.schemas().size() + next.unions().size()));
        rest.addAll(next.branches());
      }
    }
    return alternatives;
  }

  private static List<Conjunction> allowing(List<Conjunction> alternatives, Kind kind) {
    return alternatives.stream().filter(one -> one.kinds().contains(kind)).toList();
  }

  private static Set<Kind> kinds(List<Conjunction> alternatives) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    alternatives.forEach(one -> kinds.addAll(one.kinds()));
    return kinds;
  }
}
