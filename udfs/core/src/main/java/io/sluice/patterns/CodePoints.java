package io.sluice.patterns;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of Unicode code points. */
final class CodePoints {
  static final int LIMIT = Character.MAX_CODE_POINT + 1;
  static final CodePoints DIGIT = of('0', '9');
  static final CodePoints WORD = of('0', '9', 'A', 'Z', '_', '_', 'a', 'z');
  static final CodePoints DOT = of('\n', '\n', '\r', '\r', 0x2028, 0x2029).complement();
  static final CodePoints SPACE =
      union(
          List.of(
              of('\t', '\r', ' ', ' ', 0xA0, 0xA0, 0x1680, 0x1680, 0x2000, 0x200A),
              of(0x2028, 0x2029, 0x202F, 0x202F, 0x205F, 0x205F, 0x3000, 0x3000, 0xFEFF, 0xFEFF)));

  /** Rising: where a range starts, where it has ended, where the next starts, and so on. */
  private final int[] edges;

  private CodePoints(int[] edges) {
    this.edges = edges;
  }

  /** A set from the first and last code point of each range. Ranges rise and do not touch. */
  static CodePoints of(int... ranges) {
    int[] edges = ranges.clone();
    for (int i = 1; i < edges.length; i += 2) {
      edges[i]++;
    }
    return new CodePoints(edges);
  }

  static CodePoints union(Collection<CodePoints> sets) {
    long[] ranges =
        sets.stream()
            .distinct()
            .flatMapToLong(
                set ->
                    IntStream.range(0, set.ranges())
                        .mapToLong(i -> ((long) set.first(i) << 32) | (set.last(i) + 1)))
            .sorted()
            .toArray();
    int[] edges = new int[2 * ranges.length];
    int size = 0;
    for (long range : ranges) {
      int start = (int) (range >> 32);
      if (size > 0 && start <= edges[size - 1]) {
        edges[size - 1] = Math.max(edges[size - 1], (int) range);
      } else {
        edges[size++] = start;
        edges[size++] = (int) range;
      }
    }
    return new CodePoints(Arrays.copyOf(edges, size));
  }

  CodePoints complement() {
    boolean fromStart = contains(0);
    boolean toEnd = contains(LIMIT - 1);
    IntStream inner = edges().filter(edge -> edge != 0 && edge != LIMIT);
    return new CodePoints(
        IntStream.concat(
                IntStream.concat(fromStart ? IntStream.empty() : IntStream.of(0), inner),
                toEnd ? IntStream.empty() : IntStream.of(LIMIT))
            .toArray());
  }

  boolean contains(int codePoint) {
    return (edgesUpTo(edges, codePoint) & 1) == 1;
  }

  /** How many of some rising edges are at or below a code point. */
  static int edgesUpTo(int[] edges, int codePoint) {
    int at = Arrays.binarySearch(edges, codePoint);
    return at >= 0 ? at + 1 : -at - 1;
  }

  IntStream edges() {
    return Arrays.stream(edges);
  }

  int ranges() {
    return edges.length / 2;
  }

  int first(int range) {
    return edges[2 * range];
  }

  int last(int range) {
    return edges[2 * range + 1] - 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CodePoints set && Arrays.equals(edges, set.edges);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(edges);
  }
}
