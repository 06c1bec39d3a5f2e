package io.sluice.casts;

import static java.lang.Integer.parseInt;

import io.sluice.casts.Moment.Detail;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds every moment that a text may mean: a day, then perhaps a time of day and an offset. */
final class WrittenTimes {
  private static final Pattern DAY_AND_TIME =
      Pattern.compile(
          "(?<day>.{7,60}?)(?:T|,?\\h+(?=[0-9]{1,2}:))"
              + "(?<hour>[0-9]{2}|[0-9](?=:))"
              + "(?:(?<colon>:?)(?<minute>[0-5][0-9])"
              + "(?:\\k<colon>(?<second>[0-5][0-9]|60)(?:[.,](?<fraction>[0-9]++))?)?)?"
              + "(?:\\h?(?<half>[AP])M)?"
              + "(?:\\h?(?<utc>Z|UTC|GMT)|\\h?(?:UTC|GMT)?"
              + "(?<sign>[-+−])(?<hours>0[0-9]|1[0-7])(?::?(?<minutes>[0-5][0-9]))?)?",
          Pattern.CASE_INSENSITIVE);

  private final Dates dates;

  WrittenTimes(Dates dates) {
    this.dates = dates;
  }

  List<Moment> readings(String text) {
    Matcher parts = DAY_AND_TIME.matcher(text);
    if (!parts.matches()) {
      return dates.readings(text).stream().map(day -> Moment.of(day, null)).toList();
    }
    int seconds = secondOfDay(parts);
    return seconds < 0
        ? List.of()
        : dates.readings(parts.group("day")).stream().map(day -> at(day, seconds, parts)).toList();
  }

  private static Moment at(LocalDate day, int seconds, Matcher parts) {
    return new Moment(
        day.atStartOfDay().plusSeconds(seconds),
        fraction(parts),
        offset(parts),
        number(parts, "second") == 60 ? Detail.LEAP_SECOND : Detail.TIME);
  }

  /** Negative if there is no such time of day. */
  private static int secondOfDay(Matcher parts) {
    int hour = number(parts, "hour");
    int rest = 60 * number(parts, "minute") + Math.min(59, number(parts, "second"));
    String half = parts.group("half");
    if (half != null) {
      int start = half.equalsIgnoreCase("P") ? 12 : 0;
      return hour >= 1 && hour <= 12 ? 3600 * (start + hour % 12) + rest : -1;
    }
    boolean endOfDay = hour == 24 && rest == 0 && fraction(parts).replace("0", "").isEmpty();
    return hour < 24 || endOfDay ? 3600 * hour + rest : -1;
  }

  private static @Nullable ZoneOffset offset(Matcher parts) {
    String sign = parts.group("sign");
    if (sign == null) {
      return parts.group("utc") == null ? null : ZoneOffset.UTC;
    }
    int seconds = 3600 * number(parts, "hours") + 60 * number(parts, "minutes");
    return ZoneOffset.ofTotalSeconds(sign.equals("+") ? seconds : -seconds);
  }

  private static String fraction(Matcher parts) {
    return Objects.requireNonNullElse(parts.group("fraction"), "");
  }

  private static int number(Matcher parts, String name) {
    return parseInt(Objects.requireNonNullElse(parts.group(name), "0"));
  }
}
