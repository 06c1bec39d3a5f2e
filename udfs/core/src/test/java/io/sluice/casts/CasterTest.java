package io.sluice.casts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.errors.Refusal;
import io.sluice.settings.CastSettings;
import io.sluice.settings.CastSettings.Epoch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CasterTest {
  private final Caster plain = new Caster(CastSettings.NONE);

  /** A value is JSON with no escapes. An expectation that starts with ! is part of a message. */
  @ParameterizedTest(name = "{0} {1} {3}")
  @CsvFileSource(resources = "casts.txt", delimiter = '|', quoteCharacter = '`')
  void reads(Scalar target, String value, String expected, String settings) {
    boolean quoted = value.startsWith("\"");
    Literal bare = value.equals("true") || value.equals("false") ? Literal.BOOLEAN : Literal.NUMBER;
    Cast cast =
        new Caster(settings(settings))
            .cast(
                target,
                quoted ? Literal.STRING : bare,
                quoted ? value.substring(1, value.length() - 1) : value,
                settings.contains("semicolons"));

    if (expected.startsWith("!")) {
      assertThat(cast)
          .isInstanceOfSatisfying(
              Cast.Unreadable.class,
              unreadable -> assertThat(unreadable.message()).contains(expected.substring(1)));
    } else {
      assertThat(cast).isEqualTo(new Cast.Read(kindOf(target), expected));
    }
  }

  @Test
  void aDecimalKeepsEveryDigit() {
    assertThat(plain.cast(new ColumnType.Decimal(2), Literal.STRING, "1.234,5670", false))
        .isEqualTo(new Cast.Read(Literal.NUMBER, "1234.5670"));
  }

  @Test
  void aWholeDecimalIsAsWaryOfAPointAsAnInteger() {
    assertThat(plain.cast(new ColumnType.Decimal(0), Literal.STRING, "25.000", false))
        .isInstanceOf(Cast.Unreadable.class);
  }

  @Test
  void anIntegerPast64BitsIsWrittenOut() {
    assertThat(plain.cast(Scalar.LONG, Literal.STRING, "1e400", false))
        .isEqualTo(new Cast.Read(Literal.NUMBER, "1" + "0".repeat(400)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LONG", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP"})
  void aHugeStringIsUnreadable(Scalar target) {
    assertThat(plain.cast(target, Literal.STRING, "1".repeat(16 << 20), false))
        .isInstanceOf(Cast.Unreadable.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  ", " --", "-", "–", "—", "n/a", "#N/A", "na", "NULL", "none\t"})
  void knowsPlaceholders(String text) {
    assertThat(plain.isPlaceholder(text)).isTrue();
  }

  @Test
  void ownPlaceholdersAddToTheBuiltInOnes() {
    Caster caster = new Caster(settings("placeholders=Unknown,-999"));

    assertThat(List.of(" UNKNOWN ", "-999", "N/A")).allMatch(caster::isPlaceholder);
    assertThat(List.of("unknown", "-999", "0", "NaN", "---")).noneMatch(plain::isPlaceholder);
  }

  @ParameterizedTest
  @CsvSource({
    "date_format, YYYY-MM-DD",
    "date_format, yyyy-mm-dd",
    "date_format, %Y-%m-%d",
    "date_format, yyyy-MM",
    "date_format, yyyy-MM-dd hh:mm",
    "date_format, yyyy-MM-ddTHH:mm",
    "date_format, ppHmm yyyy-MM-dd",
    "time_zone, Berlin",
    "time_zone, CST",
    "locale, german",
    "locale, xx-YY",
    "locale, de DE"
  })
  void refusesABadSettingByName(String name, String value) {
    assertThatThrownBy(() -> Caster.check(settings(name + "=" + value)))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(name + " '" + value + "'");
  }

  private static Literal kindOf(Scalar target) {
    return switch (target) {
      case BOOLEAN -> Literal.BOOLEAN;
      case LONG, DOUBLE -> Literal.NUMBER;
      default -> Literal.STRING;
    };
  }

  private static CastSettings settings(String text) {
    Map<String, String> map = new HashMap<>();
    for (String entry : text.split("; ", -1)) {
      String[] pair = entry.split("=", 2);
      map.put(pair[0], pair[pair.length - 1]);
    }
    return new CastSettings(
        list(map.get("date_format")),
        map.get("time_zone"),
        map.containsKey("epoch") ? Epoch.valueOf(map.get("epoch")) : null,
        map.get("locale"),
        map.get("unit"),
        list(map.get("placeholders")));
  }

  private static List<String> list(String text) {
    return text == null ? null : List.of(text.split(",", -1));
  }
}
