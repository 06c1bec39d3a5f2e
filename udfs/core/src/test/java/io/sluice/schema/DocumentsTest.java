package io.sluice.schema;

import static io.sluice.revision.Subject.yaml;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.settings.Limits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsAFileHoweverItWasSaved(boolean yaml) {
    String text = "{\"é\":[0.10,12345678901234567890.123456789]}";

    for (var charset : List.of(UTF_8, UTF_16LE)) {
      byte[] content = ("\uFEFF" + text + "\r\n").getBytes(charset);
      assertThat(Documents.parse(content, yaml, Limits.DEFAULT)).hasToString(text);
    }
    assertThatThrownBy(() -> Documents.parse(text.getBytes(ISO_8859_1), yaml, Limits.DEFAULT))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("UTF-8");
  }

  @Test
  void readsYamlAsVersion12WithAliasesAndMerges() {
    assertThat(
            yaml("a: &x {n: [NO, on, 2024-01-01, 1_0, 0x1F, ~, True], m: 1}\nb: {m: 2, <<: *x}")
                .get("b"))
        .hasToString("{\"m\":2,\"n\":[\"NO\",\"on\",\"2024-01-01\",\"1_0\",31,null,true]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          false | {"a":1,\\n"a":2} | line 2, column 4: not valid JSON: Duplicate field 'a'
          false | {"a":1} {} | line 1, column 9: text follows
          false | {"a":[1 | line 1, column 8: not valid JSON
          false | {"a":1e99999999} | exponent is out of range
          false | {"a":["\\ud83d\\ude00\\ud800"]} | ud800 is half of a character
          true | "\\udc00": 1 | udc00 is half of a character
          false | `` | the document is empty
          true | a: 1\\na: 2 | line 2, column 1: Duplicate field 'a'
          true | a: [1 | line 1, column 6: not valid YAML
          true | a: 1\\n---\\nb: 1 | another document
          true | a: &x [*x] | too large or too deep
          true | # nothing | the document is empty
          """)
  void refusesWithThePlace(boolean yaml, String text, String message) {
    byte[] content = text.replace("\\n", "\n").getBytes(UTF_8);

    assertThatThrownBy(() -> Documents.parse(content, yaml, Limits.DEFAULT))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("Source");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusesWhatIsTooDeepOrTooLarge(boolean yaml) {
    byte[] deep = "[".repeat(100_000).getBytes(UTF_8);
    byte[] large = new byte[Limits.DEFAULT.schemaBytes() + 1];

    assertThatThrownBy(() -> Documents.parse(deep, yaml, Limits.DEFAULT))
        .hasMessageContaining("600");
    assertThatThrownBy(() -> Documents.parse(large, yaml, Limits.DEFAULT))
        .hasMessageContaining("limits.schema_size");
  }

  @Test
  void refusesAliasesThatMultiply() {
    StringBuilder text = new StringBuilder("a0: &a0 [x]\n");
    for (int i = 1; i < 40; i++) {
      text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }

    assertThatThrownBy(() -> yaml(text.toString()))
        .hasMessageContaining("with its aliases expanded");
  }

  @Test
  void settingsAreRemovedOnlyWhereTheyAreKeywords() {
    String kept = "properties: {x-sluice: {const: {x-sluice: 1}%s}}, parts: {a: {type: string%s}}";
    String settings = ", x-sluice: {unit: $, on_violation: flag}";
    var body = yaml("{" + kept.formatted(settings, settings) + settings + "}");
    SchemaDocument document = new SchemaDocument(null, null, null, body, Dialect.DRAFT_7);

    assertThat(document.withoutSettings()).isEqualTo(yaml("{" + kept.formatted("", "") + "}"));
    assertThat(document.policies()).containsExactly("/x-sluice/on_violation");
  }

  @Test
  void namesDialects() {
    assertThat(Dialect.named("draft7")).isEqualTo(Dialect.DRAFT_7);
    assertThat(Dialect.named("https://json-schema.org/draft-04/schema#"))
        .isEqualTo(Dialect.DRAFT_4);
    assertThatThrownBy(() -> Dialect.named("2020-11"))
        .hasMessageContaining("did you mean '2020-12'?");
  }
}
