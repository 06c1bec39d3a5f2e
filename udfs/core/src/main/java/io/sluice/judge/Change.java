package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** Why a column does not hold a value as it was sent. */
enum Change {
  CAST,
  PLACEHOLDER,
  NULL,
  UNCASTABLE,
  PRECISION,
  UNREPRESENTABLE;

  private static final Change[] ALL = values();

  static Change numbered(int ordinal) {
    return ALL[ordinal];
  }

  byte[] utf8() {
    return toString().getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
