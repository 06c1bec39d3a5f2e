package io.sluice.validation;

import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import java.util.List;

/** The keyword {@code type}, and the schema {@code false}, which allows no type. */
final class Types {
  static final Types ANY = new Types(-1, Integers.NONE, "");
  static final Types NOTHING = new Types(0, Integers.NONE, "");

  /** Which numbers pass as integers. Draft 4 goes by the spelling, so 1.0 is none. */
  private enum Integers {
    NONE,
    BY_SPELLING,
    BY_VALUE
  }

  private final int kinds;
  private final Integers integers;
  private final String names;

  private Types(int kinds, Integers integers, String names) {
    this.kinds = kinds;
    this.integers = integers;
    this.names = names;
  }

  static Types of(Keywords keywords) {
    Tape tape = keywords.tape;
    int type = keywords.value("type");
    if (type == Tape.NONE) {
      return keywords.isFalse() ? NOTHING : ANY;
    }
    List<String> names =
        tape.kind(type) == Kind.ARRAY
            ? keywords.elements(type, tape::text)
            : List.of(tape.text(type));
    Integers integers = Integers.NONE;
    if (names.contains("integer")) {
      integers = keywords.isTrue("x-integer-literal") ? Integers.BY_SPELLING : Integers.BY_VALUE;
    }
    int kinds = names.stream().mapToInt(Types::kinds).reduce(0, (a, b) -> a | b);
    return new Types(kinds, integers, String.join(" or ", names));
  }

  private static int kinds(String name) {
    return switch (name) {
      case "object" -> 1 << Kind.OBJECT;
      case "array" -> 1 << Kind.ARRAY;
      case "string" -> 1 << Kind.STRING;
      case "number" -> 1 << Kind.NUMBER;
      case "boolean" -> (1 << Kind.TRUE) | (1 << Kind.FALSE);
      case "null" -> 1 << Kind.NULL;
      default -> 0;
    };
  }

  /** The {@link Kind#forms} of a kind that pass, whatever their value. */
  int forms(int kind) {
    if ((kinds & (1 << kind)) != 0) {
      return Kind.forms(kind, 0);
    }
    return admits(kind) ? Kind.forms(kind, Mark.INTEGER) : 0;
  }

  /** Whether some value of this kind passes. */
  boolean admits(int kind) {
    return (kinds & (1 << kind)) != 0 || (kind == Kind.NUMBER && integers != Integers.NONE);
  }

  long check(Validator validator, int node, int kind) {
    if ((kinds & (1 << kind)) != 0 || (kind == Kind.NUMBER && isInteger(validator, node))) {
      return 0;
    }
    return this == NOTHING
        ? validator.fail(node, "false", "is not allowed here", "")
        : validator.fail(Validator.TYPE, node, "type", "must be of type ", names);
  }

  private boolean isInteger(Validator validator, int number) {
    return validator.tape.has(number, Mark.INTEGER)
        ? integers != Integers.NONE
        : integers == Integers.BY_VALUE && validator.numeral.at(number).isInteger();
  }
}
