package io.sluice.casts;

import static java.lang.Integer.parseInt;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds every day that a text may mean when no format says how to read it. */
final class Dates {
  private static final String WORD = "([\\p{L}\\p{M}]++)\\.?";
  private static final String DAY = "([0-9]{1,2})(?:st|nd|rd|th|er|\\.)?";
  private static final String YEAR = "([0-9]{4})";
  private static final String GAP = "(?:,?\\h+(?:of |de )?|[-/,])?";
  private static final Pattern YEAR_FIRST = compile(YEAR + "([-/.])([0-9]{1,2})\\2([0-9]{1,2})");
  private static final Pattern YEAR_LAST =
      compile("([0-9]{1,2})([-/]|\\. ?)([0-9]{1,2})\\2" + YEAR);
  private static final Pattern BASIC = compile("([1-9][0-9]{3})([0-9]{2})([0-9]{2})");
  private static final Pattern WEEK = compile(YEAR + "(-?)W([0-9]{2})\\2([1-7])");
  private static final Pattern ORDINAL = compile(YEAR + "-([0-9]{3})");
  private static final Pattern DAY_MONTH = compile(DAY + GAP + WORD + GAP + YEAR);
  private static final Pattern MONTH_DAY = compile(WORD + GAP + DAY + "(?![0-9])" + GAP + YEAR);
  private static final Pattern YEAR_MONTH = compile(YEAR + GAP + WORD + GAP + DAY);
  private static final Pattern WEEKDAY = compile(WORD + ",?\\h+(.+)");

  private final Locale locale;
  private final boolean pointsPutDayFirst;
  private @Nullable Map<String, Month> months;
  private @Nullable Map<String, DayOfWeek> weekdays;

  /**
   * Makes a reader that knows the names of English and of a locale.
   *
   * @param pointsPutDayFirst whether {@code 11.04.2019} is in April, as it is by convention
   */
  Dates(Locale locale, boolean pointsPutDayFirst) {
    this.locale = locale;
    this.pointsPutDayFirst = pointsPutDayFirst;
  }

  /** The distinct days that the text may mean: none, one or two. */
  List<LocalDate> readings(String text) {
    List<LocalDate> days = withoutWeekday(text);
    Matcher named = WEEKDAY.matcher(text);
    if (!days.isEmpty() || !named.matches()) {
      return days;
    }
    if (weekdays == null) {
      weekdays = names(DayOfWeek.values(), DayOfWeek::getDisplayName);
    }
    DayOfWeek weekday = weekdays.get(key(named.group(1)));
    return withoutWeekday(named.group(2)).stream()
        .filter(day -> day.getDayOfWeek() == weekday)
        .toList();
  }

  private List<LocalDate> withoutWeekday(String text) {
    Matcher m = YEAR_FIRST.matcher(text);
    if (m.matches()) {
      return day(m.group(1), parseInt(m.group(3)), m.group(4));
    }
    if (m.usePattern(YEAR_LAST).matches()) {
      List<LocalDate> days = new ArrayList<>(day(m.group(4), parseInt(m.group(3)), m.group(1)));
      if (days.isEmpty() || !(pointsPutDayFirst && m.group(2).startsWith("."))) {
        days.addAll(day(m.group(4), parseInt(m.group(1)), m.group(3)));
      }
      return days.stream().distinct().toList();
    }
    if (m.usePattern(BASIC).matches()) {
      return day(m.group(1), parseInt(m.group(2)), m.group(3));
    }
    if (m.usePattern(WEEK).matches()) {
      return iso(
          m.group(1) + "-W" + m.group(3) + "-" + m.group(4), DateTimeFormatter.ISO_WEEK_DATE);
    }
    if (m.usePattern(ORDINAL).matches()) {
      return iso(text, DateTimeFormatter.ISO_ORDINAL_DATE);
    }
    if (m.usePattern(DAY_MONTH).matches()) {
      return day(m.group(3), month(m.group(2)), m.group(1));
    }
    if (m.usePattern(MONTH_DAY).matches()) {
      return day(m.group(3), month(m.group(1)), m.group(2));
    }
    return m.usePattern(YEAR_MONTH).matches()
        ? day(m.group(1), month(m.group(2)), m.group(3))
        : List.of();
  }

  /** A month's number, or 0 if the word names none. */
  private int month(String word) {
    if (months == null) {
      months = names(Month.values(), Month::getDisplayName);
      months.putIfAbsent("sept", Month.SEPTEMBER);
    }
    Month month = months.get(key(word));
    return month == null ? 0 : month.get(ChronoField.MONTH_OF_YEAR);
  }

  private interface Naming<T> {
    String name(T value, TextStyle style, Locale locale);
  }

  /** The locale's names win over the English ones. */
  private <T> Map<String, T> names(T[] values, Naming<T> naming) {
    Map<String, T> names = new HashMap<>();
    for (Locale language : List.of(Locale.ENGLISH, locale)) {
      for (T value : values) {
        Stream.of(TextStyle.FULL, TextStyle.SHORT)
            .flatMap(style -> Stream.of(style, style.asStandalone()))
            .forEach(style -> names.put(key(naming.name(value, style, language)), value));
      }
    }
    return names;
  }

  private static String key(String word) {
    return word.replace(".", "").toLowerCase(Locale.ROOT);
  }

  private static List<LocalDate> day(String year, int month, String day) {
    return month >= 1
            && month <= 12
            && YearMonth.of(parseInt(year), month).isValidDay(parseInt(day))
        ? List.of(LocalDate.of(parseInt(year), month, parseInt(day)))
        : List.of();
  }

  private static List<LocalDate> iso(String text, DateTimeFormatter form) {
    try {
      return List.of(LocalDate.parse(text, form));
    } catch (DateTimeException noSuchDay) {
      return List.of();
    }
  }

  private static Pattern compile(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
