package io.sluice.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.sluice.revision.Subject;
import io.sluice.settings.Compatibility;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaDiffTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: integer} | {type: number} | /f: was integer, now number (breaks readers)
          {type: integer} | {type: string} | /f: was integer, now string (breaks producers and readers)
          {type: [string, null], maxLength: 2} | {anyOf: [{type: null}, {type: string, maxLength: 2}]} | ``
          {enum: [a, b]} | {enum: [b, c]} | /f: no longer allows "a" (breaks producers); /f: now allows "c" (breaks readers)
          {enum: [1, 20]} | {enum: [2e1, 1.0]} | ``
          {minimum: 1} | {exclusiveMinimum: 1} | /f: was minimum 1, now exclusiveMinimum 1 (breaks producers)
          {maxLength: 1} | {minLength: 0} | /f: removed maxLength 1 (breaks readers)
          {multipleOf: 0.1} | {multipleOf: 0.01} | /f: was multipleOf 0.1, now multipleOf 0.01 (breaks readers)
          {pattern: a} | {pattern: b} | /f: was pattern "a", now pattern "b" (breaks producers and readers)
          {} | {properties: {a: {type: string}}} | /f/a: added (string, optional)
          {} | {properties: {a: {type: string}}, required: [a]} | /f/a: added (string, required) (breaks producers)
          {properties: {a: {}}, required: [a]} | {properties: {a: {}}} | /f/a: no longer required (breaks readers)
          {properties: {a: {}}, additionalProperties: false} | {additionalProperties: false} | /f/a: removed (any type, optional) from a closed object (breaks producers)
          {required: [a]} | {properties: {a: {type: string}}} | /f/a: added (string, optional) (breaks readers); /f/a: was any type, now string (breaks producers)
          {} | {unevaluatedProperties: false} | /f/*: was any type, now forbidden (breaks producers)
          {items: {properties: {a: {const: 1}}}} | {items: {properties: {a: {type: integer}}}} | /f/*/a: no longer limited to 1 (breaks readers)
          {properties: {a: {}, b: {}}} | {allOf: [{properties: {b: {}}}, {properties: {a: {}}}]} | ``
          {oneOf: [{const: a}, {const: b}]} | {oneOf: [{const: c}, {const: b}, {const: a}]} | /f: now allows "c" (breaks readers)
          {items: {$ref: '#'}, maxItems: 1} | {items: {$ref: '#'}, maxItems: 2} | /f: was maxItems 1, now maxItems 2 (breaks readers)
          """)
  void describesAChangeAndWhomItBreaks(String earlier, String later, String expected) {
    assertThat(
            diff(earlier, later).changes().stream()
                .map(Change::toString)
                .collect(Collectors.joining("; ")))
        .isEqualTo(expected);
  }

  @Test
  void whereItFindsNoBreakAValidatorFindsNone() {
    List<String> schemas =
        List.of(
            "{}",
            "false",
            "{type: integer}",
            "{type: number, maximum: 2}",
            "{exclusiveMaximum: 2}",
            "{multipleOf: 2}",
            "{enum: [1, a, null]}",
            "{const: true}",
            "{type: boolean}",
            "{not: {const: 1}}",
            "{type: [string, null], minLength: 2}",
            "{anyOf: [{type: string}, {minimum: 2}]}",
            "{if: {type: string}, then: {pattern: b}}",
            "{items: {type: integer}}",
            "{prefixItems: [{type: string}], items: false}",
            "{uniqueItems: true}",
            "{contains: {const: 1}}",
            "{required: [a]}",
            "{properties: {a: {type: integer}}, required: [a]}",
            "{properties: {a: {}}, additionalProperties: false}",
            "{additionalProperties: {type: string}}",
            "{patternProperties: {^a: {type: integer}}, additionalProperties: false}",
            "{patternProperties: {b: {type: integer}}}",
            "{maxProperties: 1}",
            "{dependentRequired: {a: [b]}}",
            "{anyOf: [{required: [a]}, {required: [b]}]}",
            "{unevaluatedProperties: false}");
    JsonNode values =
        Subject.yaml(
            "[null, true, false, 1, 2, 2.5, 3, a, ab, [], [1], [a], [1, 1], [a, 1], {}, {a: 1}, {a: x}, {b: x}, {ab: 1}, {ab: x}, {a: 1, b: 1}]");
    SchemaRegistry validators =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    for (String earlier : schemas) {
      for (String later : schemas) {
        SchemaDiff diff = diff(earlier, later);
        Schema before = validators.getSchema(Subject.yaml(earlier));
        Schema after = validators.getSchema(Subject.yaml(later));
        for (JsonNode value : values) {
          boolean was = before.validate(value).isEmpty();
          if (was != after.validate(value).isEmpty()) {
            assertThat(diff.breaches(was ? Compatibility.BACKWARD : Compatibility.FORWARD))
                .as("%s from %s to %s", value, earlier, later)
                .isNotEmpty();
          }
        }
      }
    }
  }

  @Test
  void aSubjectsLevelHoldsANewVersionToBothNeighbours() {
    Subject subject = new Subject().with("{}", "{compatibility: backward}");
    subject.columns(1, "n: {maximum: 1}");
    subject.columns(3, "n: {maximum: 3}");

    assertThatThrownBy(() -> subject.columns(4, "n: {maximum: 2}"))
        .isInstanceOf(BreakingChange.class)
        .hasMessageContaining("from version 3 to 4")
        .hasMessageContaining("/n: was maximum 3, now maximum 2 (breaks producers)");
    assertThatThrownBy(() -> subject.columns(2, "n: {maximum: 9}"))
        .hasMessageContaining("from version 2 to 3");
    assertThat(subject.columns(2, "n: {maximum: 2}")).isEqualTo("n:json");
  }

  @Test
  void aLevelDoesNotReachBackToRegisteredVersions() {
    Subject subject = new Subject();
    subject.columns(1, "n: {type: integer}");
    subject.columns(2, "n: {type: string}");

    assertThat(subject.with("{compatibility: full}", "{}").columns(2, "n: {type: string}"))
        .contains("n__string");
  }

  @Test
  void refusesToCompareUnionsThatMultiply() {
    String unions = "{anyOf: [{required: [a]}, {required: [b]}]}, ".repeat(40);

    assertThatThrownBy(() -> diff("{allOf: [" + unions + "]}", "{}"))
        .hasMessageContaining("too many combinations");
  }

  private static SchemaDiff diff(String earlier, String later) {
    return SchemaDiff.of(flat(earlier), flat(later));
  }

  private static String flat(String field) {
    return new Subject().build(1, "{properties: {f: " + field + "}}").schema();
  }
}
