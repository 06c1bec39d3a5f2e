package io.sluice.judge;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sluice.columns.ColumnType;
import io.sluice.json.JsonText;
import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Numeral;
import io.sluice.json.Rfc3339;
import io.sluice.json.Tape;
import io.sluice.rows.Leaf;
import java.math.BigDecimal;
import java.nio.ByteBuffer;

/** How a single value stands to a column that has no children, and how it is written there. */
final class Scalars {
  private static final int KEPT_TIMES = 64;
  private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  /** How a value stands to a slot. */
  enum Fit {
    EXACT,
    /** The column keeps it less some digits. */
    ROUNDED,
    /** It is of the column's kind, but the column cannot hold it. */
    BEYOND,
    /** It is not of the column's kind. */
    MISMATCH
  }

  private final Tape tape;
  private final JsonText json;
  private final Numeral numeral;
  private final Rfc3339 times;

  // The times that were fitted last. A time is always fitted before it is written.
  private final int[] timeNodes = new int[KEPT_TIMES];
  private final long[] micros = new long[KEPT_TIMES];

  Scalars(Tape tape, JsonText json) {
    this.tape = tape;
    this.json = json;
    this.numeral = new Numeral(tape);
    this.times = new Rfc3339();
  }

  /** For a container's slot, says only whether the value is of its kind. */
  Fit fit(Slot slot, int node) {
    int kind = tape.kind(node);
    return switch (slot.shape) {
      case STRING -> exactIf(kind == Kind.STRING);
      case LONG -> kind == Kind.NUMBER ? fitLong(node) : Fit.MISMATCH;
      case DOUBLE -> kind == Kind.NUMBER ? fitDouble(node) : Fit.MISMATCH;
      case DECIMAL -> kind == Kind.NUMBER ? fitDecimal(node, slot.scale) : Fit.MISMATCH;
      case BOOLEAN -> exactIf(Kind.isBoolean(kind));
      case TIMESTAMP -> kind == Kind.STRING ? fitTime(node) : Fit.MISMATCH;
      case DATE -> exactIf(kind == Kind.STRING && Rfc3339.epochDay(tape, node) != Rfc3339.NO_DATE);
      case JSON -> Fit.EXACT;
      case STRUCT, MAP -> exactIf(kind == Kind.OBJECT);
      case LIST -> exactIf(kind == Kind.ARRAY);
    };
  }

  /** Whether every value of this one's kind fits its slot exactly. */
  boolean alwaysFits(Slot slot, int node) {
    return slot.shape == Slot.Shape.JSON || (Kind.forms(tape.kind(node), 0) & ~slot.exact) == 0;
  }

  boolean allFit(Notes values) {
    for (int i = 0; i < values.size(); i++) {
      Slot slot = values.slot(i);
      int node = values.node(i);
      if (!tape.isAmong(node, slot.exact) && fit(slot, node) != Fit.EXACT) {
        return false;
      }
    }
    return true;
  }

  /** Writes a value whose fit is exact or rounded. */
  void write(Slot slot, int node, Leaf leaf, int repetition) {
    switch (slot.shape) {
      case STRING -> leaf.addBytes(repetition, tape.bytes(), tape.start(node), tape.length(node));
      case LONG -> {
        Numeral number = numeral.at(node);
        leaf.addLong(
            repetition, number.scalesToLong(0) ? number.scaled(0) : number.toDecimal().longValue());
      }
      case DOUBLE ->
          leaf.addLong(repetition, Double.doubleToRawLongBits(numeral.at(node).toDouble()));
      case DECIMAL -> {
        if (numeral.at(node).scalesToLong(slot.scale)) {
          leaf.addDecimal(repetition, numeral.scaled(slot.scale));
        } else {
          leaf.addDecimal(repetition, numeral.toDecimal().setScale(slot.scale).unscaledValue());
        }
      }
      case BOOLEAN -> leaf.addBoolean(repetition, tape.kind(node) == Kind.TRUE);
      case TIMESTAMP -> {
        if (timeNodes[node % KEPT_TIMES] != node) {
          fitTime(node);
        }
        leaf.addLong(repetition, micros[node % KEPT_TIMES]);
      }
      case DATE -> leaf.addInt(repetition, Rfc3339.epochDay(tape, node));
      default -> {
        ByteBuffer text = json.utf8(node);
        leaf.addBytes(repetition, text.array(), text.arrayOffset(), text.limit());
      }
    }
  }

  private static Fit exactIf(boolean condition) {
    return condition ? Fit.EXACT : Fit.MISMATCH;
  }

  private Fit fitLong(int node) {
    if (tape.has(node, Mark.INTEGER) && tape.length(node) <= Numeral.LONG_DIGITS) {
      return Fit.EXACT;
    }
    BigDecimal value = numeral.at(node).toDecimal();
    if (value.scale() > 0) {
      return Fit.MISMATCH;
    }
    return value.compareTo(MIN_LONG) >= 0 && value.compareTo(MAX_LONG) <= 0
        ? Fit.EXACT
        : Fit.BEYOND;
  }

  /** A double keeps a number if the shortest digits that name that double are the number's. */
  private Fit fitDouble(int node) {
    if (numeral.at(node).isShort()) {
      return Fit.EXACT;
    }
    double nearest = numeral.toDouble();
    BigDecimal value = numeral.toDecimal();
    if (Double.isInfinite(nearest) || (nearest == 0 && value.signum() != 0)) {
      return Fit.BEYOND;
    }
    boolean kept = new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(value) == 0;
    return kept ? Fit.EXACT : Fit.ROUNDED;
  }

  private Fit fitDecimal(int node, int scale) {
    if (numeral.at(node).scalesToLong(scale)) {
      return Fit.EXACT;
    }
    BigDecimal value = numeral.toDecimal();
    long wholeDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
    return value.scale() <= scale && wholeDigits <= ColumnType.Decimal.PRECISION - scale
        ? Fit.EXACT
        : Fit.BEYOND;
  }

  private Fit fitTime(int node) {
    Rfc3339.Reading reading = times.dateTime(tape, node);
    timeNodes[node % KEPT_TIMES] = node;
    micros[node % KEPT_TIMES] = times.micros();
    return switch (reading) {
      case EXACT -> Fit.EXACT;
      case TRUNCATED -> Fit.ROUNDED;
      case LEAP_SECOND -> Fit.BEYOND;
      case INVALID -> Fit.MISMATCH;
    };
  }
}
