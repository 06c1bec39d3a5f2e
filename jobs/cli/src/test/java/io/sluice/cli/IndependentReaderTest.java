package io.sluice.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.testing.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads what {@code run} wrote with pyiceberg, which shares no code with Sluice. */
@Tag("services")
class IndependentReaderTest {
  @TempDir Path scratch;

  @Test
  void wikimediasTablesHoldWhatCheckPrints() throws Exception {
    loadThreeTimes(Sluice.shared("corpora/wikimedia"), "events.jsonl");
  }

  @Test
  void theShopsTablesHoldWhatCheckPrints() throws Exception {
    loadThreeTimes(Sluice.ROOT.resolve("examples/shop"), "events/orders.jsonl");
  }

  private void loadThreeTimes(Path pipeline, String eventFile) throws Exception {
    Path events = Sluice.copy(pipeline, scratch).resolve(eventFile);
    assertThat(read()).isEqualTo(Sluice.verdicts(scratch).size());
    assertThat(read()).isZero();

    Files.write(events, Files.readAllLines(events).subList(0, 7), APPEND);
    assertThat(read()).isEqualTo(7);

    Sluice check = Sluice.run("check", "--json", "-c", scratch).exits(0, 3);
    assertThat(compare(check.out())).isEqualTo(check.json().size() + " events match\n");
  }

  private long read() {
    JsonNode summary = Sluice.run("run", "--json", "-c", scratch).exits(0).json().get(0);
    return summary.get("read").asLong();
  }

  private String compare(String verdicts) throws IOException, InterruptedException {
    Path script = Sluice.ROOT.resolve("jobs/cli/src/test/python/compare_lake.py");
    Path printed = Files.writeString(scratch.resolve("verdicts"), verdicts);
    Path output = scratch.resolve("output");
    new ProcessBuilder(Services.program("python"), script.toString(), scratch + "/lake")
        .redirectInput(printed.toFile())
        .redirectOutput(output.toFile())
        .redirectErrorStream(true)
        .start()
        .waitFor();
    return Files.readString(output);
  }
}
