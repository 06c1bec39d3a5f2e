package io.sluice.casts;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.columns.ColumnType.Scalar;
import io.sluice.errors.Refusal;
import io.sluice.settings.CastSettings;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What must hold of any cast: it does not throw, and it gives canonical text that stays put. */
public final class CastProperties {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");
  private static final Map<Scalar, Pattern> FORMS =
      Map.of(
          Scalar.BOOLEAN, Pattern.compile("true|false"),
          Scalar.LONG, Pattern.compile("0|-?[1-9][0-9]*"),
          Scalar.DOUBLE, NUMBER,
          Scalar.DATE, Pattern.compile("\\d{4}-\\d\\d-\\d\\d"),
          Scalar.TIMESTAMP,
              Pattern.compile(
                  "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)"));
  private static final Caster PLAIN = new Caster(CastSettings.NONE);

  private CastProperties() {}

  /** Casts a text to every type, with one setting, chosen by a number from 1 to 5, or with none. */
  public static void check(int choice, String setting, String text) {
    Caster caster;
    try {
      caster =
          new Caster(
              new CastSettings(
                  choice == 1 ? List.of(setting) : null,
                  choice == 2 ? setting : choice == 0 ? null : "Europe/Berlin",
                  choice == 3
                      ? List.of(CastSettings.Epoch.values()).get(setting.length() % 3)
                      : null,
                  choice == 4 ? setting : null,
                  choice == 5 ? setting : null,
                  null));
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).contains(setting);
      return;
    }
    for (Scalar target : FORMS.keySet()) {
      check(target, caster.cast(target, Literal.STRING, text, choice % 2 == 1));
      if (NUMBER.matcher(text).matches()) {
        check(target, caster.cast(target, Literal.NUMBER, text, false));
      }
    }
  }

  private static void check(Scalar target, Cast cast) {
    if (!(cast instanceof Cast.Read read)) {
      return;
    }
    assertThat(read.text()).matches(FORMS.get(target));
    assertThat(PLAIN.cast(target, read.kind(), read.text(), false)).isEqualTo(read);
    if (target == Scalar.DATE) {
      assertThat(LocalDate.parse(read.text())).hasToString(read.text());
    }
  }
}
