package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestTest {
  private static final String SCHEMA =
      """
      {"$defs": {"line": {"type": "object", "properties": {"qty": {"type": "integer"}}}},
       "type": "object", "x-sluice": {"placeholders": ["nil"]}, "properties": {
        "word": {"type": "integer"}, "euro": {"type": "number"}, "mixed": {"type": "number"},
        "grouped": {"type": "number"}, "day": {"type": "string", "format": "date"},
        "local": {"type": "string", "format": "date-time"},
        "count": {"type": "string", "format": "date-time"}, "name": {"type": "string"},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "first": {"type": "integer"}, "second": {"type": "integer"}}}
      """;
  private static final String FIELDS =
      """
      "word": "tbd"
      "word": "TBD"
      "euro": "€5"
      "mixed": "€5"
      "mixed": "$5"
      "grouped": "1,234"
      "day": "04/11/2019"
      "local": "2019-04-11 10:00:00"
      "count": 1554976800000
      "name": {"given": "Ada"}
      "lines": [{"qty": 1.5}]
      "lines": [{"qty": 1}, {"qty": 2.5}]
      "first": "tbd", "second": "tbd"
      """;

  @TempDir static Path folder;
  private static List<JsonNode> groups;

  @BeforeAll
  static void sidelineAndSuggest() throws IOException {
    Files.writeString(
        folder.resolve("sluice.yaml"),
        "name: p\nschemas: schemas\nsources:\n  - {files: in.jsonl, identify: {subject: {field: /s}, version: 1}}\n");
    Files.writeString(
        Files.createDirectories(folder.resolve("schemas/a")).resolve("1.json"), SCHEMA);
    Files.writeString(
        folder.resolve("in.jsonl"),
        FIELDS.replaceAll("(?m)^(.+)$", "{\"s\": \"a\", $1}")
            + "{\"s\": \"../new\", \"n\": 1}\nnot json\n");
    Sluice.run("run", "-c", folder).exits(0);
    groups = Sluice.run("sideline", "suggest", "--json", "-c", folder).exits(0).json();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /word    | 2 | [{"placeholders":["nil","tbd"]}]
          /euro    | 1 | [{"unit":"€"}]
          /grouped | 1 | [{"locale":"en-US"}, {"locale":"de-DE"}]
          /day     | 1 | [{"date_format":["d/M/yyyy"]}, {"date_format":["M/d/yyyy"]}]
          /local   | 1 | [{"time_zone":"UTC"}]
          /count   | 1 | [{"epoch":"millis"}]
          /first   | 0 | [{"placeholders":["nil","tbd"]}]
          """)
  void aSettingIsPreferredAndNoReadingIsChosenForThePerson(
      String path, int recovers, String settings) {
    JsonNode fixes = group("path", path).get("fixes");

    assertThat(fixes.valueStream().map(fix -> fix.at("/settings/fields").get(path)).toList())
        .hasToString(settings);
    assertThat(fixes)
        .allSatisfy(fix -> assertThat(fix.get("recovers").asInt()).isEqualTo(recovers));
  }

  @ParameterizedTest
  @CsvSource({
    "/mixed, mixed__string string",
    "/name, name__json json",
    "/lines/*/qty, lines.qty__double double"
  })
  void elseATypeIsWidened(String path, String column) {
    JsonNode group = group("path", path);

    assertThat(group.get("fixes"))
        .singleElement()
        .satisfies(
            fix -> {
              assertThat(fix.get("recovers")).isEqualTo(group.get("count"));
              assertThat(fix.get("new_columns")).map(JsonNode::asText).containsExactly(column);
              assertThat(fix.get("settings")).hasToString("{\"judge_as\":{\"1\":\"2\"}}");
              assertThat(Path.of(fix.get("schema_file").asText())).isRegularFile();
            });
  }

  @Test
  void noEventChoosesWhereAFileIsSavedAndNothingIsApplied() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(file -> file.toString().contains("new")))
          .allMatch(file -> file.startsWith(folder.resolve("lake/suggestions")));
    }
    assertThat(group("reason", "malformed").get("fixes")).isEmpty();
    assertThat(Sluice.run("run", "-c", folder).err()).doesNotContain("Registered", "Replayed");
  }

  private static JsonNode group(String key, String value) {
    return groups.stream()
        .filter(group -> group.get(key).asText().equals(value))
        .findFirst()
        .orElseThrow();
  }
}
