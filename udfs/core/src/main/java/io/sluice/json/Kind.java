package io.sluice.json;

/** The kinds of JSON value, as small numbers that fit a tape's node and a bit set. */
public final class Kind {
  public static final int OBJECT = 0;
  public static final int ARRAY = 1;
  public static final int STRING = 2;
  public static final int NUMBER = 3;
  public static final int TRUE = 4;
  public static final int FALSE = 5;
  public static final int NULL = 6;

  /** The bits that a kind takes. */
  static final int BITS = 7;

  /** A hexadecimal digit for each kind. */
  private static final int FAMILIES = 0x6443210;

  private Kind() {}

  public static boolean isContainer(int kind) {
    return kind <= ARRAY;
  }

  public static boolean isBoolean(int kind) {
    return kind == TRUE || kind == FALSE;
  }

  /** The kind in a node's header, except that both booleans count as {@link #TRUE}. */
  static int family(int header) {
    return (FAMILIES >>> (4 * (header & BITS))) & BITS;
  }

  /** The values of a kind that have all of these marks, as a set for {@link Tape#isAmong}. */
  public static int forms(int kind, int marks) {
    int forms = 0;
    for (int spelling = 0; spelling <= (Mark.INTEGER | Mark.SHORT); spelling += Mark.INTEGER) {
      forms |= (spelling & marks) == marks ? 1 << (kind | spelling) : 0;
    }
    return forms;
  }

  /** The kind in words, with its article. */
  public static String describe(int kind) {
    return switch (kind) {
      case OBJECT -> "an object";
      case ARRAY -> "an array";
      case STRING -> "a string";
      case NUMBER -> "a number";
      case NULL -> "null";
      default -> "a boolean";
    };
  }
}
