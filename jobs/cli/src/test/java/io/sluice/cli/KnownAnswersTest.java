package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.pipeline.PipelineFile;
import io.sluice.registry.Registry;
import io.sluice.schema.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds {@code check} to public schemas and events whose right results are known. */
class KnownAnswersTest {
  @ParameterizedTest
  @ValueSource(strings = {"wikimedia", "osdu", "github", "json-schema-suite"})
  void agreesWithTheLabelsOf(String name) throws IOException {
    Path corpus = Sluice.shared("corpora/" + name);
    List<String> labels = Files.readAllLines(corpus.resolve("labels.txt"));

    List<JsonNode> verdicts = Sluice.verdicts(corpus);

    assertThat(verdicts).hasSameSizeAs(labels);
    assertThat(
            IntStream.range(0, labels.size()).filter(i -> !agrees(labels.get(i), verdicts.get(i))))
        .as("the events, from 0, that are judged otherwise than labelled")
        .isEmpty();
  }

  @Test
  void registersEveryIgluSchema(@TempDir Path scratch) throws IOException {
    Sluice.copy(Sluice.shared("corpora/iglu"), scratch);

    Sluice.run("schema", "register", "-c", scratch).exits(0);

    PipelineFile file = PipelineFile.load(scratch.resolve("sluice.yaml"));
    try (Registry registry = Registry.open(file.pipeline().registry(), file.pipeline().limits())) {
      assertThat(registry.all()).hasSize(658);
    }
  }

  @Test
  void givesEachCaseItsResult(@TempDir Path scratch) throws IOException {
    List<String> lines = new ArrayList<>();
    List<JsonNode> wanted = new ArrayList<>();
    for (JsonNode each : Documents.parse(Files.readString(Sluice.shared("cases/events.json")))) {
      Path schemas =
          Files.createDirectories(scratch.resolve("schemas/" + each.get("name").asText()));
      int version = 0;
      for (JsonNode schema : each.get("versions")) {
        Files.writeString(schemas.resolve(++version + ".json"), schema.toString());
      }
      for (JsonNode event : each.get("events")) {
        lines.add(
            "{\"s\":%s,\"v\":%s,\"event\":%s}"
                .formatted(
                    each.get("name"),
                    event.path("version").asText("1"),
                    event.get("data").asText()));
        wanted.add(event.get("want"));
      }
    }
    Files.write(scratch.resolve("cases.jsonl"), lines);
    Files.writeString(
        scratch.resolve("sluice.yaml"),
        """
        name: known
        schemas: schemas
        sources:
          - files: cases.jsonl
            identify: {subject: {field: /s}, version: {field: /v}, payload: /event}
        """);

    List<JsonNode> verdicts = Sluice.verdicts(scratch);

    assertThat(verdicts).hasSameSizeAs(wanted);
    assertThat(
            IntStream.range(0, lines.size())
                .filter(i -> !covers(verdicts.get(i), wanted.get(i)))
                .mapToObj(
                    i -> lines.get(i) + " should be " + wanted.get(i) + ", not " + verdicts.get(i)))
        .isEmpty();
  }

  @Test
  void readsSpreadsheetExports() {
    List<JsonNode> verdicts =
        Sluice.run("check", "--json", "-c", Sluice.shared("cases/exports")).exits(0).json();

    assertThat(verdicts).hasSize(5);
    List<JsonNode> ads = verdicts.subList(0, 2);
    assertThat(column(ads, "Cost")).containsExactly("310.4", "0");
    assertThat(column(ads, "Impr")).containsExactly("12480", null);
    assertThat(column(ads, "Interaction_rate")).containsExactly("7.25", null);
    List<JsonNode> visits = verdicts.subList(2, 5);
    assertThat(visits)
        .extracting(each -> each.get("version").asText())
        .containsExactly("1", "1", "2");
    assertThat(column(visits, "ObjectID")).containsExactly("1", "2", "3");
    assertThat(column(visits, "pH")).containsExactly("6.8", null, "7.1");
    assertThat(column(visits, "Site_name").get(1)).contains(",", "\"", "\n");
  }

  private static List<String> column(List<JsonNode> verdicts, String name) {
    return verdicts.stream()
        .map(verdict -> verdict.get("row").path(name))
        .map(
            cell ->
                cell.isNumber()
                    ? cell.decimalValue().stripTrailingZeros().toPlainString()
                    : cell.textValue())
        .toList();
  }

  /** Labels are about validity alone, and a valid one does not vouch for formats. */
  private static boolean agrees(String label, JsonNode verdict) {
    boolean valid = label.equals("valid");
    if (verdict.get("outcome").asText().equals("sidelined")) {
      return !valid && verdict.get("reason").asText().equals("uncastable");
    }
    Set<String> harmless =
        valid
            ? Set.of("precision", "unrepresentable", "format")
            : Set.of("precision", "unrepresentable");
    List<String> findings = new ArrayList<>(verdict.path("changes").findValuesAsText("reason"));
    findings.addAll(verdict.path("violations").findValuesAsText("keyword"));
    return harmless.containsAll(findings) == valid;
  }

  /** Whether a value has all that is wanted of it. */
  private static boolean covers(JsonNode got, JsonNode want) {
    if (want.has("$json")) {
      return got.isTextual()
          && Documents.parse(got.asText())
              .equals((a, b) -> covers(a, b) ? 0 : 1, want.get("$json"));
    }
    if (want.has("$time")) {
      return got.isTextual()
          && OffsetDateTime.parse(got.asText())
              .isEqual(OffsetDateTime.parse(want.get("$time").asText()));
    }
    return switch (want.getNodeType()) {
      case OBJECT ->
          got.isObject()
              && want.propertyStream()
                  .allMatch(key -> covers(got.path(key.getKey()), key.getValue()));
      case ARRAY ->
          got.isArray()
              && got.size() == want.size()
              && IntStream.range(0, want.size()).allMatch(i -> covers(got.get(i), want.get(i)));
      case NUMBER -> got.isNumber() && got.decimalValue().compareTo(want.decimalValue()) == 0;
      case NULL -> got.isNull() || got.isMissingNode();
      default -> got.equals(want);
    };
  }
}
