package io.sluice.evolution;

import io.sluice.errors.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares pairs of alternatives, each pair once, and bounds the work of one diff. */
final class Trials {
  private static final int MAX_STEPS = 3_000_000;
  private static final int MAX_DEPTH = 200;

  private record Pair(Conjunction before, Conjunction after, Kind kind) {}

  private final Map<Pair, List<Change>> results = new HashMap<>();
  private long steps;
  private int depth;

  /** The changes for values of one kind, with pointers from the value down. */
  List<Change> compare(Conjunction before, Conjunction after, Kind kind) {
    Pair pair = new Pair(before, after, kind);
    // A pair that is met again within itself adds nothing to what its first meeting finds.
    List<Change> changes = results.putIfAbsent(pair, List.of());
    if (changes == null) {
      if (++depth > MAX_DEPTH) {
        throw tooInvolved();
      }
      changes = new Comparison(this).ofAlternatives(before, after, kind);
      depth--;
      results.put(pair, changes);
    }
    spend(1 + changes.size());
    return changes;
  }

  void spend(int work) {
    steps += work;
    if (steps > MAX_STEPS) {
      throw tooInvolved();
    }
  }

  private static Refusal tooInvolved() {
    return new Refusal(
        "the schemas have too many combinations of branches or listed values to be compared: simplify them, or use compatibility: none");
  }
}
