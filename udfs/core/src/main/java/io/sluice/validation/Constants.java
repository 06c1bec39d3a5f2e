package io.sluice.validation;

import io.sluice.json.JsonText;
import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords {@code enum} and {@code const}. */
final class Constants {
  /** Up to this many strings are compared where they lie, one by one. */
  private static final int FEW = 16;

  private final String keyword;
  private final String demand;
  private final Set<String> values = new HashSet<>();
  private final byte @Nullable [][] fewStrings;
  private final int kinds;
  private final @Nullable Constants also;

  private Constants(Tape tape, String keyword, List<Integer> nodes, @Nullable Constants also) {
    this.keyword = keyword;
    this.also = also;
    JsonText json = new JsonText(tape);
    List<String> shown = nodes.stream().limit(100).map(json::excerpt).toList();
    demand =
        (nodes.size() == 1 ? "must be " : "must be one of ")
            + JsonText.shorten(String.join(", ", shown));
    nodes.forEach(node -> values.add(Canonical.of(tape, node)));
    kinds = nodes.stream().mapToInt(node -> 1 << tape.kind(node)).reduce(0, (a, b) -> a | b);
    byte[][] strings =
        nodes.stream()
            .filter(node -> tape.kind(node) == Kind.STRING)
            .map(node -> Arrays.copyOfRange(tape.bytes(), tape.start(node), tape.end(node)))
            .toArray(byte[][]::new);
    fewStrings = strings.length <= FEW ? strings : null;
  }

  static @Nullable Constants of(Keywords keywords) {
    Constants one =
        keywords.hasAny("const")
            ? new Constants(keywords.tape, "const", List.of(keywords.value("const")), null)
            : null;
    return keywords.hasAny("enum")
        ? new Constants(
            keywords.tape, "enum", keywords.elements(keywords.value("enum"), at -> at), one)
        : one;
  }

  long check(Validator validator, int node) {
    long distance = also == null ? 0 : also.check(validator, node);
    return contains(validator.tape, node)
        ? distance
        : distance + validator.fail(Validator.CONSTANT, node, keyword, demand, "");
  }

  private boolean contains(Tape tape, int node) {
    int kind = tape.kind(node);
    if ((kinds & (1 << kind)) == 0) {
      return false;
    }
    if (kind != Kind.STRING || fewStrings == null) {
      return values.contains(Canonical.of(tape, node));
    }
    int length = tape.length(node);
    for (byte[] string : fewStrings) {
      if (string.length == length
          && Arrays.equals(string, 0, length, tape.bytes(), tape.start(node), tape.end(node))) {
        return true;
      }
    }
    return false;
  }
}
