package io.sluice.draft;

import io.sluice.casts.Cast;
import io.sluice.casts.Caster;
import io.sluice.casts.Literal;
import io.sluice.columns.ColumnType;
import io.sluice.settings.CastSettings;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says what a text can safely be declared as. It asks more than a cast does: {@code 007}, {@code
 * +4930123} and {@code 10.200.100.150} could be cast to numbers, but are not numbers.
 */
final class TextReader {
  private static final Pattern INTEGER =
      Pattern.compile("0|-?[1-9]\\d*|-?[1-9]\\d{0,2}(,\\d{3}){2,}");
  private static final Pattern POINT =
      Pattern.compile("-?(0|[1-9]\\d*|[1-9]\\d{0,2}(,\\d{3})+)\\.\\d+([eE][+-]?\\d{1,3})?");
  private static final Pattern COMMA =
      Pattern.compile("-?(0|[1-9]\\d*|[1-9]\\d{0,2}(\\.\\d{3})+),\\d+");
  private static final Pattern LIKE_A_NUMBER =
      Pattern.compile("-?\\p{Sc}? ?(0|[1-9]\\d*)([.,]\\d+){0,2} ?[%\\p{Sc}]?");
  private static final Pattern LIKE_A_TIME =
      Pattern.compile(
          "(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d? \\p{L}+ \\d{4}|\\p{L}+ \\d\\d?, \\d{4})([T ].*)?");
  private static final int LONGEST = 64;

  private final Caster caster = new Caster(CastSettings.NONE);

  enum Kind {
    BOOLEAN,
    INTEGER,
    NUMBER,
    DATE,
    DATE_TIME,
    /** A number, given a setting. */
    UNCLEAR_NUMBER,
    /** A date or a time, given a setting. */
    UNCLEAR_TIME,
    TEXT
  }

  record Reading(Kind kind, @Nullable BigDecimal number) {}

  boolean isPlaceholder(String text) {
    return caster.isPlaceholder(text);
  }

  Reading read(String text, boolean semicolons) {
    if (text.length() > LONGEST) {
      return new Reading(Kind.TEXT, null);
    }
    boolean whole = INTEGER.matcher(text).matches();
    if ((whole || POINT.matcher(text).matches() || (semicolons && COMMA.matcher(text).matches()))
        && caster.cast(ColumnType.Scalar.DOUBLE, Literal.STRING, text, semicolons)
            instanceof Cast.Read read) {
      return new Reading(whole ? Kind.INTEGER : Kind.NUMBER, new BigDecimal(read.text()));
    }
    return new Reading(other(text), null);
  }

  private Kind other(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Kind.BOOLEAN;
    }
    if (LIKE_A_TIME.matcher(text).matches()) {
      return time(text);
    }
    return LIKE_A_NUMBER.matcher(text).matches() ? Kind.UNCLEAR_NUMBER : Kind.TEXT;
  }

  /** A column holds neither nanoseconds nor leap seconds, so such times stay text. */
  private Kind time(String text) {
    try {
      if (caster.cast(ColumnType.Scalar.TIMESTAMP, Literal.STRING, text, false)
          instanceof Cast.Read read) {
        return OffsetDateTime.parse(read.text()).getNano() % 1000 == 0 ? Kind.DATE_TIME : Kind.TEXT;
      }
      if (caster.cast(ColumnType.Scalar.DATE, Literal.STRING, text, false) instanceof Cast.Read) {
        return Kind.DATE;
      }
      return Kind.UNCLEAR_TIME;
    } catch (DateTimeParseException e) {
      return Kind.TEXT;
    }
  }
}
