package io.sluice.casts;

import io.sluice.casts.Cast.Read;
import io.sluice.casts.Cast.Unreadable;
import io.sluice.casts.Moment.Detail;
import io.sluice.errors.Refusal;
import io.sluice.settings.CastSettings;
import io.sluice.settings.CastSettings.Epoch;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps: by a format, as a count since 1970, or as they are written. */
final class Times {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_EPOCH_DIGITS = 18;
  private static final Pattern BARE_NUMBER =
      Pattern.compile("-?[0-9]++(?:\\.[0-9]++)?(?:[eE][+-]?[0-9]++)?");
  private static final Pattern MONTH_BEFORE_DAY = Pattern.compile("M\\. ?d+\\.");
  private static final DateTimeFormatter TO_THE_MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:", Locale.ROOT);

  private static final Cast UNKNOWN =
      new Unreadable("not a real date in a known form: set date_format, such as dd/MM/yyyy");
  private static final Cast MISFIT =
      new Unreadable("not a real date in the form that date_format gives");
  private static final Cast AMBIGUOUS =
      new Unreadable("the day or the month may come first: set date_format, such as dd/MM/yyyy");
  private static final Cast AMBIGUOUS_AND_LOCAL =
      new Unreadable(
          "the day or the month may come first, and there is no offset:"
              + " set date_format, such as dd/MM/yyyy HH:mm, and time_zone");
  private static final Cast NO_EPOCH =
      new Unreadable("a bare number: set epoch to seconds, millis or micros, or set date_format");
  private static final Cast OUT_OF_RANGE =
      new Unreadable("not within the years 0000 to 9999: if it is a count, check epoch");
  private static final Cast NO_ZONE =
      new Unreadable("no offset from UTC: set time_zone, such as UTC or Europe/Berlin");
  private static final Cast ZONE_NAME =
      new Unreadable("several zones may have this name: set time_zone to the one that is meant");
  private static final Cast GAP =
      new Unreadable("the clocks of time_zone skipped this time: send it with an offset");
  private static final Cast OVERLAP =
      new Unreadable("the clocks of time_zone showed this time twice: send it with an offset");
  private static final Cast HAS_TIME =
      new Unreadable("a date cannot keep the time of day: declare the field as a date-time");

  private final List<DateFormat> formats;
  private final @Nullable ZoneId zone;
  private final @Nullable Epoch epoch;
  private final Locale locale;
  private final WrittenTimes written;

  Times(CastSettings settings, Locale locale) {
    List<String> patterns = Objects.requireNonNullElse(settings.dateFormat(), List.of());
    this.formats = patterns.stream().map(pattern -> new DateFormat(pattern, locale)).toList();
    this.zone = zone(settings.timeZone());
    this.epoch = settings.epoch();
    this.locale = locale;
    boolean dayFirst = patterns.stream().noneMatch(MONTH_BEFORE_DAY.asPredicate());
    this.written = new WrittenTimes(new Dates(locale, dayFirst));
  }

  Cast timestamp(Literal kind, String text) {
    return read(kind, text, this::instant, zone == null ? AMBIGUOUS_AND_LOCAL : AMBIGUOUS);
  }

  Cast date(Literal kind, String text) {
    return read(kind, text, (moment, unused) -> day(moment), AMBIGUOUS);
  }

  /** The digits after the point of a value from 0 up to 1, with no trailing zeros. */
  static String fraction(BigDecimal value) {
    return value.signum() == 0 ? "" : value.stripTrailingZeros().toPlainString().substring(2);
  }

  private Cast read(
      Literal kind, String text, BiFunction<Moment, String, Cast> finish, Cast ambiguous) {
    if (text.length() > MAX_LENGTH) {
      return UNKNOWN;
    }
    boolean fitted = false;
    for (DateFormat format : formats) {
      if (format.fits(text)) {
        Moment moment = format.read(text);
        if (moment != null) {
          return finish.apply(moment, text);
        }
        fitted = true;
      }
    }
    boolean bare = BARE_NUMBER.matcher(text).matches();
    if (fitted) {
      return MISFIT;
    }
    if (bare && epoch != null) {
      Moment moment = counted(text, epoch);
      return moment == null ? OUT_OF_RANGE : finish.apply(moment, text);
    }
    List<Moment> readings = kind == Literal.STRING ? written.readings(text) : List.of();
    if (readings.size() == 1) {
      Cast cast = finish.apply(readings.get(0), text);
      return bare && cast instanceof Unreadable ? NO_EPOCH : cast;
    }
    if (readings.isEmpty()) {
      return bare ? NO_EPOCH : formats.isEmpty() ? UNKNOWN : MISFIT;
    }
    if (!formats.isEmpty()) {
      return MISFIT;
    }
    return readings.get(0).zone() == null ? ambiguous : AMBIGUOUS;
  }

  /** The moment of a count since 1970, on the clocks of the zone; null if it is out of range. */
  private @Nullable Moment counted(String text, Epoch unit) {
    BigDecimal count = Numbers.exact(text);
    if (count == null
        || count.precision() - count.scale() > MAX_EPOCH_DIGITS
        || count.scale() > MAX_LENGTH) {
      return null;
    }
    BigDecimal seconds =
        count.movePointLeft(
            switch (unit) {
              case SECONDS -> 0;
              case MILLIS -> 3;
              case MICROS -> 6;
            });
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    if (whole.precision() > 12) {
      return null;
    }
    ZonedDateTime time =
        Instant.ofEpochSecond(whole.longValue()).atZone(zone == null ? ZoneOffset.UTC : zone);
    return new Moment(
        time.toLocalDateTime(), fraction(seconds.subtract(whole)), time.getOffset(), Detail.TIME);
  }

  private static Cast day(Moment moment) {
    if (!moment.isMidnight()) {
      return HAS_TIME;
    }
    return inRange(moment.local())
        ? new Read(Literal.STRING, moment.local().toLocalDate().toString())
        : OUT_OF_RANGE;
  }

  private Cast instant(Moment moment, String text) {
    ZoneId place = moment.zone() != null ? moment.zone() : zone;
    if (place == null) {
      return moment.detail() == Detail.ZONE_NAME ? ZONE_NAME : NO_ZONE;
    }
    LocalDateTime local = moment.local();
    if (!inRange(local)) {
      return OUT_OF_RANGE;
    }
    if (moment.detail() == Detail.DAY) {
      return rfc3339(local.toLocalDate().atStartOfDay(place).toOffsetDateTime(), moment);
    }
    List<ZoneOffset> offsets = place.getRules().getValidOffsets(local);
    if (moment.detail() == Detail.ZONE_NAME) {
      offsets =
          offsets.stream()
              .filter(offset -> namesZone(text, ZonedDateTime.ofStrict(local, offset, place)))
              .toList();
      if (offsets.isEmpty()) {
        return ZONE_NAME;
      }
    }
    if (offsets.size() != 1) {
      return offsets.isEmpty() ? GAP : OVERLAP;
    }
    return rfc3339(local.atOffset(offsets.get(0)), moment);
  }

  private boolean namesZone(String text, ZonedDateTime time) {
    String names =
        Pattern.quote(DateTimeFormatter.ofPattern("z", locale).format(time))
            + "|"
            + Pattern.quote(DateTimeFormatter.ofPattern("zzzz", locale).format(time));
    return Pattern.compile("(?iu)(?<!\\p{L})(?:" + names + ")(?!\\p{L})").matcher(text).find();
  }

  private static Cast rfc3339(OffsetDateTime time, Moment moment) {
    // RFC 3339 cannot write the offsets with seconds that zones had before standard time.
    OffsetDateTime shown =
        time.getOffset().getTotalSeconds() % 60 == 0
            ? time
            : time.withOffsetSameInstant(ZoneOffset.UTC);
    if (!inRange(shown.toLocalDateTime())) {
      return OUT_OF_RANGE;
    }
    boolean leap = moment.detail() == Detail.LEAP_SECOND;
    if (leap && (shown.toEpochSecond() + 1) % Duration.ofDays(1).toSeconds() != 0) {
      return UNKNOWN;
    }
    int second = leap ? 60 : shown.getSecond();
    String text =
        TO_THE_MINUTE.format(shown)
            + (second < 10 ? "0" : "")
            + second
            + (moment.fraction().isEmpty() ? "" : "." + moment.fraction())
            + shown.getOffset().getId();
    return new Read(Literal.STRING, text);
  }

  private static boolean inRange(LocalDateTime time) {
    return time.getYear() >= 0 && time.getYear() <= 9999;
  }

  private static @Nullable ZoneId zone(@Nullable String name) {
    try {
      return name == null ? null : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new Refusal(
          "time_zone '" + name + "' is not known: write UTC, +05:30 or a name like Europe/Berlin",
          e);
    }
  }
}
