package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplittingTest {
  private static final List<String> PIECES =
      List.of(
          "{\"id\":1}",
          "{",
          "}",
          "[",
          "]",
          "\"",
          "\\",
          ":",
          ",",
          ",",
          "\t",
          " ",
          "\n",
          "\n",
          "\r\n",
          "\r",
          "a",
          "é",
          "\uFEFF",
          "\"b\"",
          "x".repeat(37),
          "id,name\n");

  @ParameterizedTest
  @ValueSource(strings = {".jsonl", ".json", ".csv", ".tsv"})
  void anySplitsBatchesAndKillsGiveTheEventsOfOnePass(String extension) {
    Random random = new Random(extension.hashCode());
    for (int i = 0; i < Integer.getInteger("splitting.cases", 300); i++) {
      StringBuilder text = new StringBuilder("-".repeat(SplittingFuzzer.SETTINGS));
      text.append(
          extension.equals(".csv") ? "id,name\n" : extension.equals(".tsv") ? "id\tname\r" : "");
      for (int n = random.nextInt(40); n > 0; n--) {
        text.append(PIECES.get(random.nextInt(PIECES.size())));
      }
      byte[] input = text.toString().getBytes(UTF_8);
      input[0] = (byte) SplittingFuzzer.EXTENSIONS.indexOf(extension);
      for (int setting = 1; setting < SplittingFuzzer.SETTINGS; setting++) {
        input[setting] = (byte) random.nextInt(24);
      }
      assertThatCode(() -> SplittingFuzzer.fuzzerTestOneInput(input))
          .as("case %d: %s", i, text.toString().replace("\n", "\\n").replace("\r", "\\r"))
          .doesNotThrowAnyException();
    }
  }
}
