package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          chekc               | did you mean 'check'?
          schema lst          | did you mean 'list'?
          run --folow         | did you mean '--follow'?
          run events.jsonl    | unexpected argument 'events.jsonl'
          init --encoding x   | cannot convert 'x'
          check -c            | Missing required parameter
          check -c none.yaml  | none.yaml: no such pipeline file
          --json              | Usage: sluice
          """)
  void refusesWrongUsage(String arguments, String message) {
    Sluice refused = Sluice.run((Object[]) arguments.split(" ")).exits(2);

    assertThat(refused.err()).contains(message).doesNotContain("Exception");
    assertThat(refused.out()).isEmpty();
  }

  @Test
  void takesItsOptionsAnywhere() {
    Path file = folder.resolve("other.yaml");
    Sluice.run("-c", file, "init").exits(0);

    String last = Sluice.run("check", "-c", file, "--json").exits(0).out();

    assertThat(last.lines()).hasSize(3);
    assertThat(Sluice.run("--json", "-c", file, "check").out()).isEqualTo(last);
  }

  @Test
  void writesNothingForABadPipelineOrSchema() throws IOException {
    Sluice.run("init", "-c", folder).exits(0);
    Files.writeString(folder.resolve("schemas/orders/1.json"), "{\n\"type\": }");
    assertThat(Sluice.run("run", "-c", folder).exits(2).err()).contains("1.json", "line 2");

    Files.writeString(folder.resolve("sluice.yaml"), "name: x\nsorces: []\n");
    assertThat(Sluice.run("run", "-c", folder).exits(2).err()).contains("sluice.yaml:2");

    assertThat(folder.resolve("lake")).doesNotExist();
  }

  @Test
  void letsNoTextDriveTheTerminal() {
    StringWriter shown = new StringWriter();
    PrintWriter screen = new Screen(shown, true);

    screen.print("é\033[2J\r\u009b\u202e\tend\n");

    assertThat(shown.toString()).isEqualTo("é\\u001b[2J\\u000d\\u009b\\u202e\tend\n");
  }

  @Test
  void showsProgressOnlyOnATerminalAndErasesIt() {
    for (boolean terminal : new boolean[] {true, false}) {
      StringWriter shown = new StringWriter();
      Screen screen = new Screen(shown, terminal);

      screen.status("half");
      screen.print("done");

      assertThat(shown.toString()).matches(terminal ? "(?s).*half.*\r\033\\[K.*done" : "done");
    }
  }
}
