package io.sluice.validation;

import static io.sluice.json.Tape.NONE;

import io.sluice.json.Kind;
import io.sluice.json.Numeral;
import io.sluice.json.Tape;
import java.util.Map;
import java.util.TreeMap;

/** One text for all the values that JSON Schema holds equal, and another for any other value. */
final class Canonical {
  private Canonical() {}

  static String of(Tape tape, int node) {
    StringBuilder out = new StringBuilder();
    append(tape, node, out);
    return out.toString();
  }

  private static void append(Tape tape, int node, StringBuilder out) {
    int kind = tape.kind(node);
    out.append(kind);
    switch (kind) {
      case Kind.STRING -> append(tape.text(node), out);
      case Kind.NUMBER -> out.append(new Numeral(tape).at(node).toDecimal());
      case Kind.ARRAY -> {
        for (int element = tape.first(node); element != NONE; element = tape.next(element)) {
          append(tape, element, out);
        }
      }
      case Kind.OBJECT -> {
        Map<String, Integer> sorted = new TreeMap<>();
        for (int member = tape.first(node); member != NONE; member = tape.next(member)) {
          sorted.put(tape.name(member), member);
        }
        sorted.forEach(
            (key, member) -> {
              append(key, out);
              append(tape, member, out);
            });
      }
      default -> {}
    }
    out.append(';');
  }

  private static void append(String text, StringBuilder out) {
    out.append(text.length()).append(':').append(text);
  }
}
