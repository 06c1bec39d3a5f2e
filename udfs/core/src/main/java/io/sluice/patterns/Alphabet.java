package io.sluice.patterns;

import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;

/** Groups code points into letters, such that no set of a pattern tells two of a letter apart. */
final class Alphabet {
  private final int[] edges;
  private final int[] letters;
  private final int[] examples;
  private final int[] ascii = new int[128];

  Alphabet(Collection<CodePoints> sets) {
    edges =
        IntStream.concat(IntStream.of(0), sets.stream().flatMapToInt(CodePoints::edges))
            .filter(edge -> edge < CodePoints.LIMIT)
            .sorted()
            .distinct()
            .toArray();
    letters = new int[edges.length];
    int size = 1;
    for (CodePoints set : sets) {
      size = split(set, size);
    }
    examples = new int[size];
    for (int i = 0; i < edges.length; i++) {
      examples[letters[i]] = edges[i];
    }
    Arrays.setAll(ascii, this::search);
  }

  int size() {
    return examples.length;
  }

  int letterOf(int codePoint) {
    return codePoint < 128 ? ascii[codePoint] : search(codePoint);
  }

  /** One of a letter's code points. */
  int example(int letter) {
    return examples[letter];
  }

  private int search(int codePoint) {
    return letters[CodePoints.edgesUpTo(edges, codePoint) - 1];
  }

  /** Parts each letter into what is in a set and what is not; returns the new number of letters. */
  private int split(CodePoints set, int size) {
    int[] renumbered = new int[2 * size];
    int count = 0;
    for (int i = 0; i < edges.length; i++) {
      int half = 2 * letters[i] + (set.contains(edges[i]) ? 1 : 0);
      if (renumbered[half] == 0) {
        renumbered[half] = ++count;
      }
      letters[i] = renumbered[half] - 1;
    }
    return count;
  }
}
