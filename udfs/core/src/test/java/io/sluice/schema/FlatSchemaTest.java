package io.sluice.schema;

import static io.sluice.revision.Subject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import io.sluice.revision.RevisionBuilder;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlatSchemaTest {
  private static final Limits LIMITS = new Limits(1, 1, 1, Duration.ZERO, 1 << 20, 25_000);

  private final Library library = new Library();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          4 | {type: integer, minimum: 1, exclusiveMinimum: true, title: t} | {type: integer, x-integer-literal: true, exclusiveMinimum: 1}
          4 | {maximum: 1, exclusiveMaximum: false, const: 1, if: {}, contains: {}} | {maximum: 1}
          7 | {items: [{}, true], additionalItems: false} | {prefixItems: [{}, true], items: false}
          7 | {items: {}, additionalItems: false, prefixItems: [false]} | {items: {}}
          7 | {dependencies: {a: [b, b], c: false}} | {dependentRequired: {a: [b]}, dependentSchemas: {c: false}}
          7 | {$ref: '#/x/a%20b~1', type: string, x-sluice: {unit: $}, x: {a b/: {}}} | {$ref: '#/$defs/a_b_', x-sluice: {unit: $}, $defs: {a_b_: {}}}
          2019-09 | {contains: {}, minContains: 2} | {contains: {}, minContains: 2}
          2019-09 | {contains: {}, unevaluatedItems: false} | {unevaluatedItems: false, allOf: [{not: {not: {contains: {}}}}]}
          2020-12 | {dependencies: {a: [b]}, then: false, maxLength: 2.0, required: null} | {maxLength: 2}
          2020-12 | {type: [string, null, string], items: [true]} | {type: [string, 'null'], prefixItems: [true]}
          2020-12 | {$schema: 'https://json-schema.org/draft-04/schema', const: 1} | {}
          2020-12 | {items: {$anchor: a, const: 1}, not: {$ref: '#a'}} | {items: {$ref: '#/$defs/items'}, not: {$ref: '#/$defs/items'}, $defs: {items: {const: 1}}}
          2020-12 | false | {not: {}}
          """)
  void translates(String dialect, String schema, String flat) {
    ObjectNode root =
        (ObjectNode) flatten(document("s.json", schema, Dialect.named(dialect))).root();

    assertThat(root.remove("$schema").asText()).endsWith("/2020-12/schema");
    assertThat(root).isEqualTo(yaml(flat));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {properties: {a/b: {type: strng}}} | at /properties/a~1b/type: unknown type 'strng'; did you mean 'string'?
          {properties: {a: string}} | at /properties/a: a schema must be an object
          {properties: {a: {required: true}}} | name it in the "required" of the object around it
          {required: a} | at /required: must be a list of field names
          {minimum: '1'} | at /minimum: must be a number, not "1"
          {multipleOf: 0} | must be a number above 0
          {minItems: -1} | must be a whole number
          {oneOf: []} | at /oneOf: must be a list of one schema or more
          {pattern: '(a'} | at /pattern: the pattern "(a"
          {patternProperties: {'[': {}}} | at /patternProperties/[: the pattern
          {$ref: '#/$defs/none'} | at /$ref: cannot find '#/$defs/none': this schema has nothing at #/$defs/none
          {$ref: 'https://example.invalid/a.json'} | Nothing is fetched from the network
          {$ref: '../../etc/passwd'} | cannot find '../../etc/passwd'
          {$ref: '#'} | leads back to itself
          {items: {$ref: '#/$defs/a'}, $defs: {a: {anyOf: [{not: {$ref: '#/$defs/a'}}]}}} | at /$defs/a/anyOf/0/not: this $ref leads back
          [] | a schema must be an object, true or false
          """)
  void refusesWithThePlace(String schema, String message) {
    assertThatThrownBy(() -> flatten(add("s.json", schema)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFaultInAnotherDocumentNamesIt() {
    add("parts/a.yaml", "{type: 1}");

    assertThatThrownBy(() -> flatten(add("s.json", "{$ref: parts/a}")))
        .hasMessageStartingWith("in parts/a.yaml, which it references: at /type: ");
  }

  @Test
  void eachDocumentKeepsItsOwnDraft() {
    add("old.json", "{$schema: 'http://json-schema.org/draft-04/schema#', type: integer}");

    assertThat(target("s.json", "{$ref: old.json}").has(FlatSchema.INTEGER_LITERAL)).isTrue();
  }

  @Test
  void findsADocumentByItsIdOrItsPath() {
    add("a/by id.json", "{$id: 'https://shop.example/x/one', const: 1}");
    add("a/two.json", "{$id: /named/two, const: 2}");

    assertThat(constant("b/s.json", "{$id: 'https://shop.example', $ref: x/one}")).isEqualTo(1);
    assertThat(constant("b/s.json", "{$id: 'https://other.example/s', $ref: '../a/by%20id.json'}"))
        .isEqualTo(1);
    assertThat(constant("b/s.json", "{$id: s, $ref: a/by id.json}")).isEqualTo(1);
    assertThat(constant("b/s.json", "{$ref: '/named/two#'}")).isEqualTo(2);
    assertThat(
            constant("b/s.json", "{$ref: /named/two, $defs: {own: {$id: /named/two, const: 3}}}"))
        .isEqualTo(3);
  }

  @Test
  void ofDocumentsThatShareAnIdTheNearestAnswers() {
    add("v1/a.json", "{$id: 'urn:a', const: 1}");
    add("v2/a.json", "{$id: 'urn:a', const: 2}");

    assertThat(constant("v1/s.json", "{$ref: 'urn:a'}")).isEqualTo(1);
    assertThat(constant("v2/deep/s.json", "{$ref: 'urn:a'}")).isEqualTo(2);
    assertThatThrownBy(() -> constant("s.json", "{$ref: 'urn:a'}"))
        .hasMessageContaining("schemas that differ (v1/a.json, v2/a.json)");
  }

  @Test
  void aSubjectIsFollowedOrPinned() {
    SchemaDocument second = version("a.json", "2", "{$id: 'urn:a', const: 2}");
    SchemaDocument first = version("a.json", "1", "{$id: 'urn:a', const: 1}");

    for (String latest : List.of("sluice:com.acme/a", "urn:a", "a.json")) {
      SchemaDocument user = add("s.json", "{$ref: '" + latest + "'}");
      assertThat(flatten(user).root().findValue("const").intValue()).isEqualTo(2);
      assertThat(flatten(user).lookups()).containsAnyElementsOf(second.keys());
    }
    FlatSchema pinned = flatten(add("s.json", "{$ref: 'sluice:com.acme/a@v1.0'}"));
    assertThat(pinned.root().findValue("const").intValue()).isEqualTo(1);
    assertThat(pinned.lookups())
        .containsAnyElementsOf(first.keys())
        .doesNotContainAnyElementsOf(second.keys());
  }

  @Test
  void aCycleThroughAnotherDocumentClosesAtTheRoot() {
    add("b.json", "{items: {$ref: a.json}}");

    assertThat(target("a.json", "{$ref: b.json}")).isEqualTo(yaml("{items: {$ref: '#'}}"));
  }

  @Test
  void theStandardMetaschemasAreBuiltIn() {
    assertThat(
            target("s.json", "{$ref: 'https://json-schema.org/draft-07/schema#'}")
                .at("/properties/type"))
        .isNotEmpty();
  }

  @Test
  void aDynamicReferenceIsSpecialisedForEachScope() {
    add("list.json", "{items: {$dynamicRef: '#T'}, $defs: {t: {$dynamicAnchor: T}}}");
    add("ones.json", "{$ref: list.json, $defs: {t: {$dynamicAnchor: T, const: 1}}}");
    add("twos.json", "{$ref: list.json, $defs: {t: {$dynamicAnchor: T, const: 2}}}");

    FlatSchema flat =
        flatten(add("s.json", "{prefixItems: [{$ref: ones.json}, {$ref: twos.json}]}"));

    assertThat(flat.root().get("prefixItems"))
        .extracting(
            use -> flat.target(flat.target(flat.target(use)).get("items")).get("const").intValue())
        .containsExactly(1, 2);
  }

  @Test
  void aLongChainOfFieldsTakesNoStack() {
    SchemaDocument chain = chain(20_000, "{\"properties\": {\"next\": NEXT}}");

    assertThat(
            RevisionBuilder.build(chain, library, SubjectSettings.NONE, List.of(), Limits.DEFAULT)
                .schema())
        .contains("d19999");
  }

  @Test
  void refusesWhatWouldOverflowTheStackOrNeverEnd() {
    assertThatThrownBy(() -> flatten(chain(10_000, "NEXT")))
        .hasMessageContaining("more than 128 levels");
    assertThatThrownBy(() -> flatten(chain(40, "{\"allOf\": [NEXT, NEXT]}")))
        .hasMessageContaining("limits.ref_expansion");
    assertThatThrownBy(() -> flatten(chain(15_000, "{\"items\": NEXT}")))
        .hasMessageContaining("more than 25000 subschemas");
  }

  @Test
  void refusesDynamicScopesThatMultiply() {
    for (int i = 0; i < 30; i++) {
      String next = "properties: {a: {$ref: a%d}, b: {$ref: b%d}}".formatted(i + 1, i + 1);
      add("a" + i + ".json", "{$dynamicAnchor: n%d, %s}".formatted(i, next));
      add("b" + i + ".json", "{$dynamicAnchor: n%d, %s}".formatted(i, next));
    }
    add("a30.json", "{}");
    add("b30.json", "{}");

    assertThatThrownBy(() -> flatten(add("s.json", "{$ref: a0}")))
        .hasMessageContaining("limits.ref_expansion");
  }

  private static SchemaDocument chain(int length, String link) {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("$ref", "#/$defs/d0");
    ObjectNode definitions = root.putObject("$defs").put("d" + length, true);
    for (int i = 0; i < length; i++) {
      definitions.set(
          "d" + i,
          Documents.parse(link.replace("NEXT", "{\"$ref\": \"#/$defs/d" + (i + 1) + "\"}")));
    }
    return new SchemaDocument(null, null, null, root, Dialect.DRAFT_2020_12);
  }

  private int constant(String path, String schema) {
    return target(path, schema).get("const").intValue();
  }

  private JsonNode target(String path, String schema) {
    FlatSchema flat = flatten(add(path, schema));
    return flat.target(flat.root());
  }

  private FlatSchema flatten(SchemaDocument document) {
    return FlatSchema.of(document, library, LIMITS);
  }

  private SchemaDocument add(String path, String schema) {
    SchemaDocument document = document(path, schema, Dialect.DRAFT_2020_12);
    library.add(document);
    return document;
  }

  private SchemaDocument version(String path, String label, String schema) {
    SchemaDocument document =
        new SchemaDocument(path, "com.acme/a", Label.of(label), yaml(schema), Dialect.DRAFT_7);
    library.add(document);
    return document;
  }

  private static SchemaDocument document(String path, String schema, Dialect dialect) {
    return new SchemaDocument(path, null, null, yaml(schema), dialect);
  }
}
