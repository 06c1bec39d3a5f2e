package io.sluice.casts;

import io.sluice.casts.Cast.Read;
import io.sluice.casts.Cast.Unreadable;
import io.sluice.settings.Limits;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them: with signs, units, grouped digits and decimal commas. */
final class Numbers {
  /** The most characters that are read from a string, and digits that an exponent may make. */
  static final int MAX_LENGTH = Limits.DEFAULT.numberChars();

  private static final int MAX_EXPONENT_DIGITS = 9;
  private static final Pattern UNGROUPED =
      Pattern.compile("(?=[.,]?[0-9])0*([0-9]*+)(?:[.,]([0-9]*+))?([eE][+-]?[0-9]++)?");
  private static final Pattern GROUPED =
      Pattern.compile(
          "([1-9][0-9]{0,2}([.,'’\\h])[0-9]{3}(?:\\2[0-9]{3})*+"
              // India groups by two, apart from the last three digits.
              + "|[1-9][0-9]?(?:,[0-9]{2}(?=,))++,[0-9]{3}(?!,))"
              + "(?:(?!\\2)[.,]([0-9]*+))?");
  private static final Pattern UNIT =
      Pattern.compile("[%‰\\p{Sc}]|^\\p{L}+\\h*[0-9]|[0-9]\\h*\\p{L}+$");

  private static final Cast NOT_A_NUMBER =
      new Unreadable("not a number; if it means no value, add it to placeholders");
  private static final Cast BOOLEAN = new Unreadable("a boolean is not a number");
  private static final Cast HAS_UNIT =
      new Unreadable("not a plain number: set unit to the sign to strip, such as % or $");
  private static final Cast AMBIGUOUS =
      new Unreadable(
          "the separator may mark thousands or decimals: set locale, such as en-US or de-DE");
  private static final Cast FOREIGN =
      new Unreadable("the separator is not one of locale's, and may mark thousands or decimals");
  private static final Cast FRACTION =
      new Unreadable("not a whole number: declare the field as a number to keep its fraction");
  private static final Cast TOO_LONG =
      new Unreadable("too long for a number: it needs more than " + MAX_LENGTH + " characters");

  private final @Nullable DecimalFormatSymbols symbols;
  private final String unit;

  Numbers(@Nullable Locale locale, @Nullable String unit) {
    this.symbols = locale == null ? null : DecimalFormatSymbols.getInstance(locale);
    this.unit = unit == null ? "" : Padding.strip(unit);
  }

  /** Reads a whole number, as plain digits. */
  Cast integer(Literal kind, String text) {
    Cast number = number(kind, text, true);
    if (!(number instanceof Read read)) {
      return number;
    }
    String digits = read.text();
    if (skipDigits(digits, digits.charAt(0) == '-' ? 1 : 0) == digits.length()
        && !digits.equals("-0")) {
      return read;
    }
    BigDecimal value = exact(digits);
    if (value == null || value.precision() - value.scale() > MAX_LENGTH) {
      return TOO_LONG;
    }
    return value.scale() > 0 ? FRACTION : new Read(Literal.NUMBER, value.toPlainString());
  }

  /**
   * Reads a number, as JSON text.
   *
   * @param pointMayGroup whether {@code 1.234} has two readings when no locale is set
   */
  Cast number(Literal kind, String text, boolean pointMayGroup) {
    if (kind != Literal.STRING) {
      return kind == Literal.NUMBER ? new Read(kind, text) : BOOLEAN;
    }
    if (text.length() > MAX_LENGTH) {
      return TOO_LONG;
    }
    return isPlain(text, pointMayGroup)
        ? new Read(Literal.NUMBER, text)
        : written(text, pointMayGroup);
  }

  /** A JSON number's value with no trailing zeros, or null if its exponent is out of all range. */
  static @Nullable BigDecimal exact(String json) {
    return hasVastExponent(json) ? null : new BigDecimal(json).stripTrailingZeros();
  }

  private static boolean hasVastExponent(String json) {
    int mark = Math.max(json.indexOf('e'), json.indexOf('E'));
    int first = mark + 1;
    while (first < json.length() && json.charAt(first) < '1') {
      first++;
    }
    return mark >= 0 && json.length() - first > MAX_EXPONENT_DIGITS;
  }

  /** Whether the text is a JSON number with no exponent that can be read in no other way. */
  private boolean isPlain(String text, boolean pointMayGroup) {
    int start = !text.isEmpty() && text.charAt(0) == '-' ? 1 : 0;
    int point = skipDigits(text, start);
    int whole = point - start;
    if (whole == 0 || (whole > 1 && text.charAt(start) == '0')) {
      return false;
    }
    if (point == text.length()) {
      return true;
    }
    int fraction = text.length() - point - 1;
    return text.charAt(point) == '.'
        && fraction > 0
        && skipDigits(text, point + 1) == text.length()
        && (fraction != 3 || whole > 3 || marksDecimals('.', pointMayGroup));
  }

  private Cast written(String text, boolean pointMayGroup) {
    // A unit may stand on either side of the sign, but there is only one of each.
    boolean signFirst = startsWithSign(text);
    String rest = withoutUnit(signFirst ? text.substring(1) : text);
    String signed = signFirst ? text.charAt(0) + rest : rest;
    String body = startsWithSign(signed) ? signed.substring(1) : signed;
    String sign = startsWithSign(signed) && signed.charAt(0) != '+' ? "-" : "";

    Matcher ungrouped = UNGROUPED.matcher(body);
    Matcher grouped = GROUPED.matcher(body);
    boolean asDecimal = ungrouped.matches();
    boolean asGroups = grouped.matches();
    if (asDecimal && asGroups) {
      char separator = grouped.group(2).charAt(0);
      asDecimal = marksDecimals(separator, pointMayGroup);
      if (!asDecimal && (symbols == null || symbols.getGroupingSeparator() != separator)) {
        return symbols == null ? AMBIGUOUS : FOREIGN;
      }
    }
    if (asDecimal) {
      String json = json(sign, ungrouped.group(1), ungrouped.group(2), ungrouped.group(3));
      return hasVastExponent(json) ? TOO_LONG : new Read(Literal.NUMBER, json);
    }
    if (asGroups) {
      String separator = grouped.group(2) == null ? "," : grouped.group(2);
      String whole = grouped.group(1).replace(separator, "");
      return new Read(Literal.NUMBER, json(sign, whole, grouped.group(3), null));
    }
    return UNIT.matcher(body).find() ? HAS_UNIT : NOT_A_NUMBER;
  }

  /** Whether a lone separator before three digits is known to be the decimal one. */
  private boolean marksDecimals(char separator, boolean pointMayGroup) {
    return symbols == null
        ? separator == '.' && !pointMayGroup
        : separator == symbols.getDecimalSeparator();
  }

  private String withoutUnit(String text) {
    if (unit.isEmpty()) {
      return text;
    }
    if (text.startsWith(unit)) {
      return Padding.strip(text.substring(unit.length()));
    }
    return text.endsWith(unit)
        ? Padding.strip(text.substring(0, text.length() - unit.length()))
        : text;
  }

  private static String json(
      String sign, String whole, @Nullable String fraction, @Nullable String exponent) {
    return sign
        + (whole.isEmpty() ? "0" : whole)
        + (fraction == null || fraction.isEmpty() ? "" : "." + fraction)
        + (exponent == null ? "" : exponent);
  }

  private static boolean startsWithSign(String text) {
    return !text.isEmpty() && "+-−".indexOf(text.charAt(0)) >= 0;
  }

  /** The index of the first character from {@code from} on that is not an ASCII digit. */
  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
