package io.sluice.json;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A view of one number on a tape, used again for the next. A number of up to 18 digits with no
 * exponent is read without allocation.
 */
public final class Numeral {
  /** Any decimal of this many digits survives the trip through a double. */
  public static final int DOUBLE_DIGITS = 15;

  /** Any integer of this many digits fits a long. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS = new long[LONG_DIGITS + 1];
  private static final int EXPONENT_DIGITS = 8;

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = 10 * POWERS[i - 1];
    }
  }

  private final Tape tape;
  private int node;
  private boolean negative;
  private long magnitude;
  private int digits;
  private int scale;

  public Numeral(Tape tape) {
    this.tape = tape;
  }

  public Numeral at(int number) {
    byte[] bytes = tape.bytes();
    int start = tape.start(number);
    int end = tape.end(number);
    node = number;
    negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    if (end - first <= Long.BYTES && tape.has(number, Mark.SHORT)) {
      readWord(Words.at(bytes, first), end - first);
      return this;
    }
    long value = 0;
    int count = 0;
    int point = end - 1;
    for (int at = first; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit == '.' - '0') {
        point = at;
      } else if (digit > 9) {
        count = Integer.MAX_VALUE;
        break;
      } else {
        value = 10 * value + digit;
        count++;
      }
    }
    magnitude = value;
    digits = count;
    scale = end - 1 - point;
    return this;
  }

  /** Reads up to eight digits and a point at once, since a loop's end would be mispredicted. */
  private void readWord(long text, int length) {
    long word = text << (Byte.SIZE * (Long.BYTES - length));
    // Digits have both of the bits 0x30, and a point has only the upper one.
    long point = word & ~(word << 1) & 0x2020202020202020L;
    digits = length;
    scale = 0;
    if (point != 0) {
      long whole = (point >>> 5) - 1;
      word = (word & (~whole << Byte.SIZE)) | ((word & whole) << Byte.SIZE);
      digits--;
      scale = Long.numberOfLeadingZeros(point) / Byte.SIZE;
    }
    long pairs = ((word & 0x0F0F0F0F0F0F0F0FL) * (10 * (1 << 8) + 1)) >>> 8;
    long fours = ((pairs & 0x00FF00FF00FF00FFL) * (100 * (1 << 16) + 1)) >>> 16;
    magnitude = ((fours & 0x0000FFFF0000FFFFL) * (10_000 * (1L << 32) + 1)) >>> 32;
  }

  /** Whether the number has so few digits that its double stands for it alone. */
  public boolean isShort() {
    return digits <= DOUBLE_DIGITS;
  }

  public boolean isInteger() {
    return digits <= LONG_DIGITS ? magnitude % POWERS[scale] == 0 : toDecimal().scale() <= 0;
  }

  /** Whether the number times 10^{@code places} is plainly an integer that fits a long. */
  public boolean scalesToLong(int places) {
    return digits <= LONG_DIGITS && scale <= places && digits + places - scale <= LONG_DIGITS;
  }

  /** The number times 10^{@code places}; see {@link #scalesToLong}. */
  public long scaled(int places) {
    long value = magnitude * POWERS[places - scale];
    return negative ? -value : value;
  }

  /** The value with its trailing zeros; null if it has an exponent or more than 18 digits. */
  public @Nullable BigDecimal asWritten() {
    return digits <= LONG_DIGITS
        ? BigDecimal.valueOf(negative ? -magnitude : magnitude, scale)
        : null;
  }

  /** The nearest double. */
  public double toDouble() {
    if (!isShort()) {
      return NumberInput.parseDouble(tape.text(node), true);
    }
    // Both operands are exact, so the one rounding is the right one.
    double value = (double) magnitude / POWERS[scale];
    return negative ? -value : value;
  }

  /**
   * The exact value, with no trailing zeros. An exponent past 10^8 is taken as 10^8, which no bound
   * or column can tell from it.
   */
  public BigDecimal toDecimal() {
    if (digits <= LONG_DIGITS) {
      return BigDecimal.valueOf(negative ? -magnitude : magnitude, scale).stripTrailingZeros();
    }
    String text = tape.text(node);
    int e = Math.max(text.indexOf('e'), text.indexOf('E'));
    if (e < 0) {
      return new BigDecimal(text).stripTrailingZeros();
    }
    double limit = (double) POWERS[EXPONENT_DIGITS];
    double exponent = Math.max(-limit, Math.min(limit, Double.parseDouble(text.substring(e + 1))));
    return new BigDecimal(text.substring(0, e))
        .scaleByPowerOfTen((int) exponent)
        .stripTrailingZeros();
  }
}
