package io.sluice.columns;

import static io.sluice.revision.Subject.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.revision.Subject;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: integer} | long
          {type: [integer, null], minimum: 0} | long
          {type: integer, maximum: 9223372036854775807, minimum: -9223372036854775808} | long
          {type: integer, exclusiveMaximum: 9223372036854775808} | long
          {type: integer, maximum: 9223372036854775808} | decimal(38,0)
          {type: integer, minimum: -9223372036854775809} | decimal(38,0)
          {type: integer, minimum: 1e20} | decimal(38,0)
          {allOf: [{type: integer, maximum: 1e20}, {maximum: 5}]} | long
          {anyOf: [{type: integer, maximum: 1e20}, {type: integer}]} | decimal(38,0)
          {enum: [1, 18446744073709551615]} | decimal(38,0)
          {type: number} | double
          {type: [integer, number]} | double
          {type: number, enum: [1, 2]} | double
          {allOf: [{type: number}, {type: integer}]} | long
          {type: number, multipleOf: 0.010} | decimal(38,2)
          {type: number, multipleOf: 0.05} | double
          {anyOf: [{type: number, multipleOf: 0.01}, {type: number}]} | double
          {anyOf: [{type: number, multipleOf: 0.01}, {type: null}]} | decimal(38,2)
          {enum: [1, 2.0, null]} | long
          {enum: [1, 2.5]} | double
          {const: true} | boolean
          {enum: [a, 1]} | json
          {type: string, format: date-time} | timestamptz
          {allOf: [{type: string}, {format: date}]} | date
          {oneOf: [{type: string, format: date}, {type: string, format: date-time}]} | string
          {type: string, anyOf: [{format: date}, {maxLength: 0}]} | string
          {format: date} | json
          {} | json
          true | json
          {type: null} | json
          {type: [string, integer]} | json
          {anyOf: [{type: string}, {minimum: 1}]} | json
          {type: object} | json
          {type: object, properties: {}} | json
          {type: object, additionalProperties: true} | json
          {type: object, additionalProperties: false} | json
          {type: object, additionalProperties: {type: integer}} | <long>
          {type: object, additionalProperties: {type: integer}, patternProperties: {x: {}}} | json
          {properties: {a: {type: string}}, additionalProperties: {type: integer}} | {a:string}
          {type: [object, string], properties: {a: {}}} | json
          {type: string, properties: {a: {}}} | string
          {anyOf: [{type: string}, {properties: {a: {}}}]} | json
          {anyOf: [{type: null}, {properties: {a: {}}}]} | {a:json}
          {type: array} | [json]
          {items: {items: {type: boolean}}} | [[boolean]]
          {type: array, prefixItems: [{type: string}]} | json
          {anyOf: [{items: {type: integer}}, {items: {type: number}}]} | [double]
          {anyOf: [{type: array, items: {type: integer}}, {type: array}]} | [json]
          {allOf: [{properties: {a: {type: number}}}, {properties: {a: {type: integer}, b: {}}}]} | {a:long b:json}
          {oneOf: [{properties: {a: {type: integer}}}, {properties: {a: {type: number}, b: {const: x}}}]} | {a:double b:string}
          {oneOf: [{properties: {a: {type: integer}}}, {required: [b]}]} | {a:long}
          {if: {properties: {k: {const: 1}}}, then: {properties: {a: {type: string}}}} | {k:long a:string}
          {properties: {a: {type: number}}, if: {required: [k]}, then: {properties: {a: {type: integer}}}} | {a:double}
          {allOf: [{if: {}, then: {properties: {a: {const: 1}}}}, {if: {}, then: {properties: {a: {const: x}}}}]} | {a:json}
          {type: object, dependentSchemas: {a: {properties: {b: {type: string}}}}} | {b:string}
          {if: {type: string}, then: {minLength: 1}} | json
          {type: number, x-sluice: {column_type: "DECIMAL(10, 4)"}} | decimal(38,4)
          {type: string, format: date, x-sluice: {column_type: string}} | string
          {properties: {a: {}}, x-sluice: {column_type: json}} | json
          {items: {type: number, x-sluice: {column_type: long}}} | [long]
          """)
  void typesAField(String schema, String type) {
    assertThat(new Subject().columns(1, "f: " + schema)).isEqualTo("f:" + type);
  }

  @Test
  void refusesAColumnTypeThatCannotHoldTheFieldAsSent() {
    assertThatThrownBy(
            () -> new Subject().columns(1, "f: {type: string, x-sluice: {column_type: long}}"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("field /f: column_type long cannot hold");
  }

  @Test
  void aRootThatIsNoStructIsTheColumnValue() {
    List<Column> columns = new Subject().build(1, "{items: {properties: {a: {}}}}").columns();

    assertThat(describe(columns)).isEqualTo("value:[{a:json}]");
    assertThat(columns.get(0).field()).isNull();
    assertThat(columnsOf("false")).isEqualTo("value:json");
  }

  @Test
  void thePointOfRecursionIsJson() {
    assertThat(
            columnsOf(
                "{properties: {v: {const: 1}, next: {$ref: '#'}, all: {items: {$ref: '#'}}}}"))
        .isEqualTo("v:long next:json all:[json]");
    assertThat(columnsOf("{properties: {a: {properties: {b: {$ref: '#/properties/a'}}}}}"))
        .isEqualTo("a:{b:json}");
  }

  @Test
  void aBaseThatAFieldSharesWithItsParentIsNoRecursion() {
    assertThat(
            columnsOf(
                """
                $defs: {base: {properties: {id: {type: integer}}}}
                $ref: '#/$defs/base'
                properties: {child: {$ref: '#/$defs/base'}}
                """))
        .isEqualTo("child:{id:long} id:long");
  }

  @Test
  void structsPastAThousandLeavesAreJsonAndStayAsTheyWere() {
    Subject subject = new Subject();
    String wide = "{properties: {" + each(600, i -> "f" + i + ": {}") + "}}";

    subject.columns(1, "b: " + wide + ", deep: {properties: {c: " + wide + "}}");
    subject.columns(2, "a: " + wide + ", b: " + wide);

    assertThat(describe(subject.log().get(0).columns()))
        .startsWith("b:{f0:")
        .endsWith("deep:{c:json}");
    assertThat(describe(subject.log().get(1).columns())).startsWith("a:json b:{f0:");
  }

  @Test
  void theRootKeepsUpToTenThousandFields() {
    assertThat(new Subject().columns(1, each(10_001, i -> "f" + i + ": {}")))
        .isEqualTo("value:json");
    assertThat(new Subject().columns(1, each(1500, i -> "f" + i + ": {}"))).endsWith("f1499:json");
  }

  @Test
  void aSchemaWithABillionLeavesGetsAThousand() {
    String levels =
        each(
            30,
            i ->
                "d%d: {properties: {a: &n%d {$ref: '#/$defs/d%d'}, b: *n%d}}"
                    .formatted(i, i, i + 1, i));

    List<Column> columns =
        new Subject().build(1, "{$ref: '#/$defs/d0', $defs: {" + levels + ", d30: {}}}").columns();

    assertThat(Fields.of(columns).stream().filter(f -> f.column().type() == ColumnType.Scalar.JSON))
        .hasSize(1000);
  }

  @Test
  void columnsNestThirtyTwoDeep() {
    String columns = columnsOf("{properties: {a: ".repeat(200) + "{}" + "}}".repeat(200));

    assertThat(columns).isEqualTo("a:{".repeat(31) + "a:json" + "}".repeat(31));
  }

  private static String columnsOf(String schema) {
    return describe(new Subject().build(1, schema).columns());
  }

  private static String each(int count, IntFunction<String> entry) {
    return IntStream.range(0, count).mapToObj(entry).collect(Collectors.joining(", "));
  }
}
