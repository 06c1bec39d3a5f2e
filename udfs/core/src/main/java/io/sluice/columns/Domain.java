package io.sluice.columns;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The values that a schema allows, as far as that decides a column's type.
 *
 * @param typed whether a keyword names the types, or lists the values
 * @param scale the most digits after the point that a number can have
 */
record Domain(Set<Kind> kinds, boolean typed, Reach low, Reach high, int scale) {
  private static final int ANY_SCALE = Integer.MAX_VALUE;
  private static final BigDecimal LONG_END = BigDecimal.valueOf(Long.MAX_VALUE).add(BigDecimal.ONE);
  private static final Set<Kind> STRINGS = EnumSet.of(Kind.DATE_TIME, Kind.DATE, Kind.OTHER_STRING);
  private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.FRACTION);

  static final Domain ANY =
      new Domain(EnumSet.allOf(Kind.class), false, Reach.UNSAID, Reach.UNSAID, ANY_SCALE);
  static final Domain NOTHING = only(EnumSet.noneOf(Kind.class));
  static final Domain OBJECTS = only(EnumSet.of(Kind.OBJECT));
  static final Domain ARRAYS = only(EnumSet.of(Kind.ARRAY));

  /** The values that are not null, in classes that do not overlap. */
  enum Kind {
    BOOLEAN,
    INTEGER,
    FRACTION,
    DATE_TIME,
    DATE,
    OTHER_STRING,
    OBJECT,
    ARRAY
  }

  /** How far integers go on one side, against the range of a long. */
  enum Reach {
    WITHIN,
    UNSAID,
    BEYOND;

    Reach and(Reach other) {
      return this == UNSAID || other == WITHIN ? other : this;
    }

    Reach or(Reach other) {
      return compareTo(other) > 0 ? this : other;
    }
  }

  /** What a schema object's own keywords allow. */
  static Domain of(JsonNode schema) {
    Domain domain = ANY;
    if (schema.has("type")) {
      JsonNode type = schema.get("type");
      Set<Kind> kinds = EnumSet.noneOf(Kind.class);
      (type.isArray() ? type : List.of(type)).forEach(name -> kinds.addAll(named(name.asText())));
      domain = only(kinds);
    }
    if (schema.has("enum") || schema.has("const")) {
      // A field declared as a number stays one, though all its listed values be whole.
      boolean fractions = domain.typed && domain.allows(Kind.FRACTION);
      Domain listed = NOTHING;
      for (JsonNode value :
          schema.has("const") ? List.of(schema.get("const")) : schema.get("enum")) {
        listed = listed.or(fractions && value.isNumber() ? only(NUMBERS) : holding(value));
      }
      domain = domain.and(listed);
    }
    return domain.and(constraints(schema));
  }

  boolean allows(Kind kind) {
    return kinds.contains(kind);
  }

  boolean is(Kind kind) {
    return kinds.size() == 1 && allows(kind);
  }

  Domain and(Domain other) {
    Set<Kind> both = EnumSet.copyOf(kinds);
    both.retainAll(other.kinds);
    return new Domain(
        both,
        typed || other.typed,
        low.and(other.low),
        high.and(other.high),
        Math.min(scale, other.scale));
  }

  Domain or(Domain other) {
    Set<Kind> either = EnumSet.copyOf(kinds);
    either.addAll(other.kinds);
    Domain a = allows(Kind.INTEGER) ? this : other;
    Domain b = other.allows(Kind.INTEGER) ? other : this;
    int widest =
        Math.max(allows(Kind.FRACTION) ? scale : 0, other.allows(Kind.FRACTION) ? other.scale : 0);
    return new Domain(either, typed && other.typed, a.low.or(b.low), a.high.or(b.high), widest);
  }

  /** The column for these values; JSON unless they are scalars of one kind. */
  ColumnType scalar() {
    if (kinds.isEmpty()) {
      return Scalar.JSON;
    }
    if (is(Kind.INTEGER)) {
      return low == Reach.BEYOND || high == Reach.BEYOND ? new Decimal(0) : Scalar.LONG;
    }
    if (NUMBERS.containsAll(kinds)) {
      return scale == ANY_SCALE ? Scalar.DOUBLE : new Decimal(scale);
    }
    if (STRINGS.containsAll(kinds)) {
      return is(Kind.DATE_TIME) ? Scalar.TIMESTAMP : is(Kind.DATE) ? Scalar.DATE : Scalar.STRING;
    }
    return is(Kind.BOOLEAN) ? Scalar.BOOLEAN : Scalar.JSON;
  }

  /** Whether a column of this type takes these values as they are sent, range aside. */
  boolean suits(ColumnType type) {
    if (type == Scalar.JSON || type.equals(scalar())) {
      return true;
    }
    boolean numeric = type == Scalar.LONG || type == Scalar.DOUBLE || type instanceof Decimal;
    return numeric
        ? NUMBERS.containsAll(kinds)
        : type == Scalar.STRING && STRINGS.containsAll(kinds);
  }

  private static Domain only(Set<Kind> kinds) {
    return new Domain(kinds, true, Reach.UNSAID, Reach.UNSAID, ANY_SCALE);
  }

  private static Set<Kind> named(String type) {
    return switch (type) {
      case "boolean" -> EnumSet.of(Kind.BOOLEAN);
      case "integer" -> EnumSet.of(Kind.INTEGER);
      case "number" -> NUMBERS;
      case "string" -> STRINGS;
      case "object" -> OBJECTS.kinds;
      case "array" -> ARRAYS.kinds;
      default -> NOTHING.kinds;
    };
  }

  private static Domain holding(JsonNode value) {
    if (value.canConvertToExactIntegral()) {
      BigDecimal number = value.decimalValue();
      return new Domain(named("integer"), true, down(number, false), up(number, false), ANY_SCALE);
    }
    return only(named(value.getNodeType().name().toLowerCase(Locale.ROOT)));
  }

  private static Domain constraints(JsonNode schema) {
    Set<Kind> kinds = EnumSet.allOf(Kind.class);
    String format = schema.path("format").asText();
    if (format.equals("date-time") || format.equals("date")) {
      kinds.removeAll(STRINGS);
      kinds.add(format.equals("date") ? Kind.DATE : Kind.DATE_TIME);
    }
    Reach low = Reach.UNSAID;
    Reach high = Reach.UNSAID;
    for (String keyword : List.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")) {
      if (schema.has(keyword)) {
        BigDecimal bound = schema.get(keyword).decimalValue();
        Reach down = down(bound, keyword.equals("exclusiveMinimum"));
        Reach up = up(bound, keyword.equals("exclusiveMaximum"));
        // A minimum past the largest long takes the values there too; likewise a maximum.
        boolean lower = keyword.endsWith("inimum");
        low = low.and(lower || down == Reach.BEYOND ? down : Reach.UNSAID);
        high = high.and(!lower || up == Reach.BEYOND ? up : Reach.UNSAID);
      }
    }
    BigDecimal step = schema.path("multipleOf").decimalValue().stripTrailingZeros();
    boolean decimal =
        step.unscaledValue().equals(BigInteger.ONE)
            && step.scale() >= 0
            && step.scale() <= Decimal.PRECISION;
    return new Domain(kinds, false, low, high, decimal ? step.scale() : ANY_SCALE);
  }

  private static Reach up(BigDecimal bound, boolean exclusive) {
    return bound.compareTo(LONG_END) >= (exclusive ? 1 : 0) ? Reach.BEYOND : Reach.WITHIN;
  }

  private static Reach down(BigDecimal bound, boolean exclusive) {
    return up(bound.negate().subtract(BigDecimal.ONE), exclusive);
  }
}
