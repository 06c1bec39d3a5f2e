package io.sluice.casts;

import io.sluice.casts.Moment.Detail;
import io.sluice.errors.Refusal;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pattern of the {@code date_format} setting. It reads strictly: there is no 31 April. */
final class DateFormat {
  private static final List<ChronoField> TIME_FIELDS =
      Arrays.stream(ChronoField.values()).filter(ChronoField::isTimeBased).toList();
  private static final Map<String, ChronoField> TWO_DIGITS =
      Map.of(
          "dd", ChronoField.DAY_OF_MONTH,
          "MM", ChronoField.MONTH_OF_YEAR,
          "HH", ChronoField.HOUR_OF_DAY,
          "hh", ChronoField.CLOCK_HOUR_OF_AMPM);
  private static final Pattern QUOTED_OR_SEPARATED =
      Pattern.compile("'[^']*'|(?<![^-/.,: ])\\w\\w(?![^-/.,: ])");

  private final DateTimeFormatter formatter;

  /**
   * Reads a pattern.
   *
   * @throws Refusal unless the pattern can read back a day that it has written
   */
  DateFormat(String pattern, Locale locale) {
    String problem =
        "date_format '%s' does not give a whole date or time. Write, for example,"
                .formatted(pattern)
            + " dd/MM/yyyy HH:mm:ss (y year, M month, d day, H hour, m minute; h needs a for AM/PM)";
    ZonedDateTime sample = ZonedDateTime.of(2001, 2, 3, 16, 5, 6, 0, ZoneId.of("Europe/Paris"));
    Moment back;
    try {
      formatter =
          builder(pattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(locale)
              .withResolverStyle(ResolverStyle.STRICT);
      back = read(formatter.format(sample));
    } catch (RuntimeException e) {
      // The JDK throws more kinds than it documents, as for a padded field beside another.
      throw new Refusal(problem, e);
    }
    // A sample is written with all the optional parts at once, which no real text need have.
    boolean optional = pattern.contains("[");
    if (!optional && (back == null || !back.local().toLocalDate().equals(sample.toLocalDate()))) {
      throw new Refusal(problem);
    }
  }

  /** Spreadsheets drop leading zeros, and a number between separators needs none to be read. */
  private static DateTimeFormatterBuilder builder(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher part = QUOTED_OR_SEPARATED.matcher(pattern); part.find(); ) {
      ChronoField field = TWO_DIGITS.get(part.group());
      if (field != null) {
        builder
            .appendPattern(pattern.substring(done, part.start()))
            .appendValue(field, 1, 2, SignStyle.NOT_NEGATIVE);
        done = part.end();
      }
    }
    return builder.appendPattern(pattern.substring(done));
  }

  /** Whether the text has this format's shape, even if it names no real day. */
  boolean fits(String text) {
    ParsePosition position = new ParsePosition(0);
    try {
      return formatter.parseUnresolved(text, position) != null
          && position.getIndex() == text.length();
    } catch (RuntimeException outOfRange) {
      return false;
    }
  }

  /** Returns null unless the text gives a real day and, if any part of a time, a whole one. */
  @Nullable Moment read(String text) {
    TemporalAccessor fields;
    try {
      fields = formatter.parse(text);
    } catch (DateTimeException unreadable) {
      return null;
    }
    LocalDate day = fields.query(TemporalQueries.localDate());
    LocalTime time = fields.query(TemporalQueries.localTime());
    if (day == null || (time == null && TIME_FIELDS.stream().anyMatch(fields::isSupported))) {
      return null;
    }
    ZoneId offset = fields.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : fields.query(TemporalQueries.zoneId());
    boolean byName = offset == null && zone != null && !isCertain(zone, text);
    if (time == null && !byName) {
      return Moment.of(day, zone);
    }
    LocalTime clock = time == null ? LocalTime.MIDNIGHT : time;
    return new Moment(
        day.atTime(clock.withNano(0)),
        Times.fraction(BigDecimal.valueOf(clock.get(ChronoField.NANO_OF_SECOND), 9)),
        byName ? null : zone,
        byName ? Detail.ZONE_NAME : Detail.TIME);
  }

  private static boolean isCertain(ZoneId zone, String text) {
    return zone.getRules().isFixedOffset()
        || (zone.getId().contains("/")
            && text.toLowerCase(Locale.ROOT).contains(zone.getId().toLowerCase(Locale.ROOT)));
  }
}
