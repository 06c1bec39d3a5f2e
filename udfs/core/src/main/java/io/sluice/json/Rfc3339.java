package io.sluice.json;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads the dates and date-times of RFC 3339 from UTF-8, without allocation. */
public final class Rfc3339 {
  /** What {@link #epochDay} returns for text that is no date. */
  public static final int NO_DATE = Integer.MIN_VALUE;

  private static final int DATE_LENGTH = "2000-01-01".length();
  private static final int SECONDS_END = "2000-01-01T00:00:00".length();
  private static final int OFFSET_LENGTH = "+00:00".length();
  private static final int MINUTES_A_DAY = 24 * 60;
  private static final int[] MICROS = {100_000, 10_000, 1000, 100, 10, 1};

  /** How a date-time stands to an instant in microseconds. */
  public enum Reading {
    EXACT,
    TRUNCATED,
    LEAP_SECOND,
    INVALID
  }

  private long micros;

  // The last date that began a date-time, as two words that overlap. Most events share it.
  private long dateStart;
  private long dateEnd;
  private int lastDay = NO_DATE;

  /** The days since 1970 of a full date, or {@link #NO_DATE}. */
  public static int epochDay(byte[] text, int start, int end) {
    return end - start == DATE_LENGTH ? date(text, start) : NO_DATE;
  }

  public static int epochDay(Tape tape, int string) {
    return epochDay(tape.bytes(), tape.start(string), tape.end(string));
  }

  public Reading dateTime(Tape tape, int string) {
    Reading reading = dateTime(tape.bytes(), tape.start(string), tape.end(string));
    tape.mark(string, reading == Reading.INVALID ? 0 : Mark.DATE_TIME);
    return reading;
  }

  public boolean isDateTime(Tape tape, int string) {
    return tape.has(string, Mark.DATE_TIME) || dateTime(tape, string) != Reading.INVALID;
  }

  /** Reads a date-time, whose instant {@link #micros} then gives. */
  public Reading dateTime(byte[] text, int start, int end) {
    if (end - start <= SECONDS_END
        || (text[start + 10] | ' ') != 't'
        || text[start + 13] != ':'
        || text[start + 16] != ':') {
      return Reading.INVALID;
    }
    int day = day(text, start);
    int hour = twoDigits(text, start + 11, 23);
    int minute = twoDigits(text, start + 14, 59);
    int second = twoDigits(text, start + 17, 60);
    boolean utc = (text[end - 1] | ' ') == 'z';
    int zone = utc ? end - 1 : end - OFFSET_LENGTH;
    int at = start + SECONDS_END;
    if (day == NO_DATE || (hour | minute | second) < 0 || zone < at) {
      return Reading.INVALID;
    }
    int fraction = 0;
    boolean truncated = false;
    if (at < zone && (text[at++] != '.' || at == zone)) {
      return Reading.INVALID;
    }
    for (int place = 0; at < zone; at++, place++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return Reading.INVALID;
      }
      if (place < MICROS.length) {
        fraction += digit * MICROS[place];
      } else {
        truncated |= digit != 0;
      }
    }
    int minutes = hour * 60 + minute;
    if (!utc) {
      int zoneHour = twoDigits(text, zone + 1, 23);
      int zoneMinute = twoDigits(text, zone + 4, 59);
      boolean east = text[zone] == '+';
      if ((zoneHour | zoneMinute) < 0 || text[zone + 3] != ':' || !(east || text[zone] == '-')) {
        return Reading.INVALID;
      }
      minutes += (east ? -1 : 1) * (zoneHour * 60 + zoneMinute);
    }
    if (second == 60) {
      boolean lastMinute = Math.floorMod(minutes, MINUTES_A_DAY) == MINUTES_A_DAY - 1;
      return lastMinute ? Reading.LEAP_SECOND : Reading.INVALID;
    }
    micros = (((long) day * MINUTES_A_DAY + minutes) * 60 + second) * 1_000_000 + fraction;
    return truncated ? Reading.TRUNCATED : Reading.EXACT;
  }

  /** The instant of the date-time that was last read. */
  public long micros() {
    return micros;
  }

  private int day(byte[] text, int at) {
    long start = Words.at(text, at);
    long end = Words.at(text, at + DATE_LENGTH - Long.BYTES);
    if (start != dateStart || end != dateEnd) {
      dateStart = start;
      dateEnd = end;
      lastDay = date(text, at);
    }
    return lastDay;
  }

  private static int date(byte[] text, int at) {
    int century = twoDigits(text, at, 99);
    int years = twoDigits(text, at + 2, 99);
    int month = twoDigits(text, at + 5, 12);
    int day = twoDigits(text, at + 8, 31);
    if ((century | years) < 0
        || month < 1
        || day < 1
        || text[at + 4] != '-'
        || text[at + 7] != '-') {
      return NO_DATE;
    }
    int year = century * 100 + years;
    return day > 28 && day > Month.of(month).length(Year.isLeap(year))
        ? NO_DATE
        : (int) LocalDate.of(year, month, day).toEpochDay();
  }

  /** Two digits up to a maximum, else -1. */
  private static int twoDigits(byte[] text, int at, int max) {
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    int value = 10 * tens + ones;
    return (tens | ones | (9 - tens) | (9 - ones) | (max - value)) < 0 ? -1 : value;
  }
}
