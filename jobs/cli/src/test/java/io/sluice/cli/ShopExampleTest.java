package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopExampleTest {
  private static final Pattern README_ROW =
      Pattern.compile(
          "(?m)^\\| (\\d+) \\|.*\\| `(conforms|cast|flagged|sidelined)`(?: as `(\\w+)`)?");

  @TempDir Path shop;

  @BeforeEach
  void copyTheExample() throws IOException {
    Sluice.copy(Sluice.ROOT.resolve("examples/shop"), shop);
  }

  @Test
  void showsEveryOutcomeWhereItsReadmeSays() throws IOException {
    List<JsonNode> verdicts = Sluice.verdicts(shop);
    List<MatchResult> rows =
        README_ROW.matcher(Files.readString(shop.resolve("README.md"))).results().toList();

    assertThat(rows)
        .extracting(row -> row.group(row.group(3) == null ? 2 : 3))
        .contains(
            "conforms",
            "cast",
            "flagged",
            "malformed",
            "unidentified",
            "unknown_schema",
            "uncastable");
    for (MatchResult row : rows) {
      JsonNode verdict = verdicts.get(Integer.parseInt(row.group(1)) - 1);
      assertThat(verdict.path("outcome").asText()).as(row.group()).isEqualTo(row.group(2));
      assertThat(verdict.path("reason").textValue()).as(row.group()).isEqualTo(row.group(3));
    }
    assertThat(verdicts.get(179).get("row").get("customer_id__string").asText())
        .startsWith("guest-");
    assertThat(shop.resolve("lake")).doesNotExist();
  }

  @Test
  void theReadmesSettingReadsTheCurrencySign() throws IOException {
    append("subjects:\n  orders: {unit: \"€\"}\n");

    assertThat(Sluice.verdicts(shop).get(5).path("outcome").asText()).isEqualTo("cast");
  }

  @Test
  void runCountsWhatCheckSaysAndCommitsBeforeItFails() throws IOException {
    Map<String, Long> outcomes =
        Sluice.verdicts(shop).stream()
            .collect(
                Collectors.groupingBy(each -> each.get("outcome").asText(), Collectors.counting()));
    append("fail_if: {sidelined: 1%}\n");

    Sluice first = Sluice.run("run", "--json", "-c", shop).exits(3);

    assertThat(first.err()).contains("which is more than 1%");
    outcomes.forEach(
        (outcome, count) -> assertThat(first.json().get(0).get(outcome).asLong()).isEqualTo(count));
    assertThat(Sluice.run("run", "-c", shop).exits(0).out()).contains("Nothing new");
  }

  private void append(String yaml) throws IOException {
    Files.writeString(shop.resolve("sluice.yaml"), yaml, StandardOpenOption.APPEND);
  }
}
