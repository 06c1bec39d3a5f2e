package io.sluice.settings;

import static io.sluice.revision.Subject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.columns.Fields;
import io.sluice.errors.Refusal;
import io.sluice.revision.Built;
import io.sluice.revision.Subject;
import io.sluice.schema.Label;
import io.sluice.settings.Policies.Action;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final String ORDER =
      """
      properties:
        id: {type: integer}
        placed at: {type: string, format: date-time}
        ship: {properties: {day: {type: string, format: date}}}
        lines: {items: {properties: {sku: {type: string}}}}
      """;

  @Test
  void theSubjectsBlockWinsThenTheFieldThenWhatIsAroundItThenTheDefaults() {
    Built built =
        new Subject()
            .with(
                "{unit: d, locale: de, time_zone: UTC}",
                "{locale: fr, fields: {/list/*/c: {locale: it}}}")
            .build(
                1,
                """
                x-sluice: {unit: r}
                properties:
                  a: {}
                  b: {x-sluice: {unit: f, locale: en}}
                  list: {x-sluice: {unit: l}, items: {x-sluice: {unit: e}, properties: {c: {}}}}
                """);

    assertThat(Fields.of(built.columns()))
        .extracting(field -> field.column().casts())
        .allMatch(casts -> casts.timeZone().equals("UTC"))
        .extracting(casts -> casts.unit() + " " + casts.locale())
        .containsExactly("r fr", "f fr", "e fr", "e it");
  }

  @Test
  void policiesFollowTheSameOrder() {
    Policies policies =
        new Subject()
            .with(
                "{on_uncastable: flag, on_violation: flag}",
                "{undeclared: allow, judge_as: {1: 1.10}}")
            .build(1, "{x-sluice: {on_violation: sideline, undeclared: schema}}")
            .policies();

    assertThat(policies)
        .isEqualTo(
            new Policies(
                Action.FLAG,
                Action.SIDELINE,
                Action.SIDELINE,
                true,
                Map.of(Label.of("1"), Label.of("1.10")),
                List.of()));
  }

  @Test
  void aReferencedSchemaGivesItsCastsButNotItsPolicies() {
    Subject subject = new Subject();
    subject.offer(1, "{type: number, x-sluice: {unit: $, on_uncastable: flag}}");

    Built built = subject.build(2, "{properties: {price: {$ref: 'sluice:orders@1'}}}");

    assertThat(built.columns().get(0).casts().unit()).isEqualTo("$");
    assertThat(built.policies()).isEqualTo(Policies.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {timezone: UTC} | unknown key 'timezone'; did you mean 'time_zone'?
          {time_zone: Mars/Olympus} | Mars/Olympus
          {epoch: nanos} | epoch: must be one of seconds, millis, micros, not "nanos"
          {judge_as: {1: next}} | judge_as: 'next' is not a version
          {column: a} | 'column' cannot be set here
          {fields: {price: {unit: $}}} | write /price
          {fields: {/a: {column: a.b}}} | fields: /a: column: must be letters, digits and _, such as a_b
          {fields: {/a: {column_type: 'decimal(39,2)'}}} | at most 38 digits
          {partition_by: [week(ts)]} | unknown transform 'week'
          {partition_by: bucket(id)} | such as bucket(16, id)
          [a] | must be a block of settings
          """)
  void refusesABadBlock(String block, String message) {
    assertThatThrownBy(() -> Settings.check(yaml(block)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAPolicyOnAField() {
    assertThatThrownBy(() -> new Subject().columns(1, "a: {x-sluice: {on_violation: flag}}"))
        .hasMessageStartingWith("at /properties/a/x-sluice: 'on_violation' cannot be set here");
  }

  @Test
  void partitionFieldsAreStoredAsColumnPaths() {
    Subject subject =
        new Subject()
            .with(
                "{}",
                "{partition_by: [days(placed at), /ship/day, 'bucket(ID, 8)', schema_version, hour(_ingested_at)]}");

    assertThat(subject.build(1, ORDER).policies().partitionBy())
        .containsExactly("day(placed_at)", "ship.day", "bucket(8, id)", "hour(_ingested_at)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [ship.dya] | did you mean 'ship.day'?
          [ship] | needs a scalar
          [lines.sku] | a list or map has no one value
          [hour(ship.day)] | needs a string with the format date-time, but the column is date
          [day(placed_at), month(placed_at)] | overlap
          """)
  void refusesPartitionsThatTheTableCannotHave(String fields, String message) {
    assertThatThrownBy(
            () -> new Subject().with("{}", "{partition_by: " + fields + "}").build(1, ORDER))
        .hasMessageStartingWith("partition_by: ")
        .hasMessageContaining(message);
  }

  @Test
  void aSubjectsBlockMayNameAFieldThatOnlySomeVersionsHave() {
    Subject subject =
        new Subject().with("{}", "{partition_by: id, fields: {/id: {column: number}}}");
    assertThatThrownBy(() -> subject.columns(1, "is: {}"))
        .hasMessageContaining("unknown field '/id'");

    subject.offer(2, ORDER);

    assertThat(subject.register(1, "{properties: {is: {}}}").policies().partitionBy()).isEmpty();
    assertThat(subject.register(2, ORDER).policies().partitionBy()).containsExactly("number");
  }

  @Test
  void defaultsPartitionOnlyTheSubjectsThatHaveTheField() {
    Subject subject = new Subject().with("{partition_by: [id, region]}", "{}");

    assertThat(subject.build(1, ORDER).policies().partitionBy()).containsExactly("id");
  }
}
