package io.sluice.pipeline;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads times, sizes and counts. */
final class Quantities {
  private static final Pattern QUANTITY =
      Pattern.compile("([0-9]{1,10}(?:\\.[0-9]{1,3})?) ?([a-z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms",
          1L,
          "",
          1000L,
          "s",
          1000L,
          "m",
          60_000L,
          "min",
          60_000L,
          "h",
          3_600_000L,
          "d",
          86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of(
          "",
          1L,
          "b",
          1L,
          "kb",
          1000L,
          "mb",
          1_000_000L,
          "gb",
          1_000_000_000L,
          "kib",
          1L << 10,
          "mib",
          1L << 20,
          "gib",
          1L << 30);
  private static final long MAX_MILLIS = Duration.ofDays(365).toMillis();
  private static final long MAX_BYTES = 1L << 30;

  private Quantities() {}

  static Duration duration(Setting setting, Duration least) {
    long millis = read(setting, MILLIS);
    if (millis < least.toMillis() || millis > MAX_MILLIS) {
      throw setting.expected("a time from " + least.toMillis() + "ms to 365d, such as 5s or 2m");
    }
    return Duration.ofMillis(millis);
  }

  static int size(Setting setting) {
    long bytes = read(setting, BYTES);
    if (bytes < 1 || bytes > MAX_BYTES) {
      throw setting.expected("a size of up to 1GiB, such as 512KiB or 16MiB");
    }
    return (int) bytes;
  }

  static int count(Setting setting, int most) {
    long count = read(setting, Map.of("", 1L));
    if (count < 1 || count > most) {
      throw setting.expected("a whole number from 1 to " + most);
    }
    return (int) count;
  }

  /** The amount in the smallest unit; -1 unless it is a whole number of those. */
  private static long read(Setting setting, Map<String, Long> units) {
    Matcher parts = QUANTITY.matcher(setting.text().toLowerCase(Locale.ROOT));
    Long unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      return -1;
    }
    BigDecimal amount = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
    return amount.stripTrailingZeros().scale() > 0
        ? -1
        : amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }
}
