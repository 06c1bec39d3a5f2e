package io.sluice.validation;

import io.sluice.json.Numeral;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keywords that concern numbers, all decided exactly. */
final class NumberRule {
  private static final int MAX_PLAIN_SCALE = 40;

  /**
   * A limit on one side.
   *
   * @param side 1 if values must lie above it, -1 if below
   * @param isShort whether {@code nearest} stands for this limit alone
   */
  private record Bound(
      String keyword,
      String demand,
      int side,
      boolean exclusive,
      BigDecimal exact,
      double nearest,
      boolean isShort) {

    boolean admits(Numeral number, double value) {
      // Rounding keeps order, so only equal doubles leave a doubt.
      int order;
      if (value != nearest) {
        order = value > nearest ? 1 : -1;
      } else {
        order = isShort && number.isShort() ? 0 : number.toDecimal().compareTo(exact);
      }
      return order == 0 ? !exclusive : order == side;
    }
  }

  private final Bound[] bounds;
  private final @Nullable BigDecimal multipleOf;
  private final String multipleText;
  private final boolean powerOfTen;

  private NumberRule(Bound[] bounds, @Nullable BigDecimal multipleOf) {
    this.bounds = bounds;
    this.multipleOf = multipleOf;
    this.multipleText = multipleOf == null ? "" : show(multipleOf);
    this.powerOfTen = multipleOf != null && multipleOf.unscaledValue().equals(BigInteger.ONE);
  }

  static @Nullable NumberRule of(Keywords keywords) {
    List<Bound> bounds = new ArrayList<>();
    add(bounds, keywords, "minimum", "at least", 1, false);
    add(bounds, keywords, "exclusiveMinimum", "more than", 1, true);
    add(bounds, keywords, "maximum", "at most", -1, false);
    add(bounds, keywords, "exclusiveMaximum", "less than", -1, true);
    BigDecimal multipleOf = keywords.number("multipleOf");
    return bounds.isEmpty() && multipleOf == null
        ? null
        : new NumberRule(bounds.toArray(Bound[]::new), multipleOf);
  }

  private static void add(
      List<Bound> bounds, Keywords from, String keyword, String words, int side, boolean open) {
    BigDecimal limit = from.number(keyword);
    if (limit != null) {
      Numeral numeral = new Numeral(from.tape).at(from.value(keyword));
      String demand = "must be " + words + " " + show(limit);
      bounds.add(
          new Bound(keyword, demand, side, open, limit, numeral.toDouble(), numeral.isShort()));
    }
  }

  private static String show(BigDecimal number) {
    return Math.abs(number.scale()) < MAX_PLAIN_SCALE ? number.toPlainString() : number.toString();
  }

  long check(Validator validator, int node) {
    Numeral number = validator.numeral.at(node);
    double value = number.toDouble();
    long distance = 0;
    for (Bound bound : bounds) {
      if (!bound.admits(number, value)) {
        distance += validator.fail(node, bound.keyword, bound.demand, "");
      }
    }
    if (multipleOf != null
        && !(powerOfTen && number.scalesToLong(multipleOf.scale()))
        && !isMultiple(number.toDecimal(), multipleOf)) {
      distance += validator.fail(node, "multipleOf", "must be a multiple of ", multipleText);
    }
    return distance;
  }

  /** Both have no trailing zeros. No power of ten is written out, so any exponent is quick. */
  private static boolean isMultiple(BigDecimal value, BigDecimal unit) {
    if (value.signum() == 0) {
      return true;
    }
    long shift = (long) unit.scale() - value.scale();
    BigInteger divisor = unit.unscaledValue();
    return shift >= 0
        && BigInteger.TEN
                .modPow(BigInteger.valueOf(shift), divisor)
                .multiply(value.unscaledValue())
                .mod(divisor)
                .signum()
            == 0;
  }
}
