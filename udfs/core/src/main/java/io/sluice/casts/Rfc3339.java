package io.sluice.casts;

import java.time.Month;
import java.time.Year;

/** Recognises, with no allocation, the dates and times that need no cast. */
final class Rfc3339 {
  private static final int DATE_LENGTH = 10;
  private static final int SECONDS_END = 19;
  private static final int MINUTES_A_DAY = 24 * 60;

  private Rfc3339() {}

  static boolean isDate(String text) {
    return text.length() == DATE_LENGTH && startsWithDate(text);
  }

  static boolean isDateTime(String text) {
    if (text.length() <= SECONDS_END
        || !startsWithDate(text)
        || (text.charAt(DATE_LENGTH) != 'T' && text.charAt(DATE_LENGTH) != 't')
        || text.charAt(16) != ':') {
      return false;
    }
    int minutes = minutes(text, 11);
    int second = twoDigits(text, 17);
    int end = SECONDS_END;
    if (text.charAt(end) == '.') {
      end = Numbers.skipDigits(text, end + 1);
    }
    if (minutes < 0 || second < 0 || end == SECONDS_END + 1 || end == text.length()) {
      return false;
    }
    char sign = text.charAt(end);
    int offset = -1;
    if (text.length() == end + 1 && (sign == 'Z' || sign == 'z')) {
      offset = 0;
    } else if (text.length() == end + 6 && (sign == '+' || sign == '-')) {
      offset = minutes(text, end + 1);
    }
    // A leap second ends a day in UTC.
    int utc = sign == '-' ? minutes + offset : minutes - offset;
    return offset >= 0 && (second < 60 || (second == 60 && (utc + 1) % MINUTES_A_DAY == 0));
  }

  static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  private static boolean startsWithDate(String text) {
    int century = twoDigits(text, 0);
    int year = twoDigits(text, 2);
    return century >= 0
        && year >= 0
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && exists(100 * century + year, twoDigits(text, 5), twoDigits(text, 8));
  }

  /** The minutes since midnight of {@code HH:mm}, or -1. */
  private static int minutes(String text, int at) {
    int hour = twoDigits(text, at);
    int minute = twoDigits(text, at + 3);
    return hour >= 0 && hour < 24 && text.charAt(at + 2) == ':' && minute >= 0 && minute < 60
        ? 60 * hour + minute
        : -1;
  }

  private static int twoDigits(String text, int at) {
    int tens = text.charAt(at) - '0';
    int ones = text.charAt(at + 1) - '0';
    return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : -1;
  }
}
