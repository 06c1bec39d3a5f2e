package io.sluice.casts;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a value says of a time.
 *
 * @param local the time to the second; midnight if the value gives only a day
 * @param fraction the digits after the second, however many
 * @param zone the offset or zone that the value itself gives
 */
record Moment(LocalDateTime local, String fraction, @Nullable ZoneId zone, Detail detail) {
  /** What else must be known to place the moment. */
  enum Detail {
    /** Only a day was given, which starts at its first instant. */
    DAY,
    TIME,
    /** The second after {@code local}, which is the 60th of its minute. */
    LEAP_SECOND,
    /** The zone is given by a name such as CST, which several zones share. */
    ZONE_NAME
  }

  static Moment of(LocalDate day, @Nullable ZoneId zone) {
    return new Moment(day.atStartOfDay(), "", zone, Detail.DAY);
  }

  boolean isMidnight() {
    return local.toLocalTime().equals(LocalTime.MIDNIGHT)
        && fraction.chars().allMatch(digit -> digit == '0');
  }
}
