package io.sluice.cli.run;

import static io.sluice.cli.run.Project.FILES;
import static io.sluice.cli.run.Project.range;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  @TempDir Path folder;

  @Test
  void loadsEachEventOnceHoweverOftenItRuns() throws IOException {
    Project project = new Project(folder, FILES);
    project.appendOrders("a.jsonl", 0, 100, 1);
    project.append("a.jsonl", "\nnot json\n");

    JsonNode first = project.run().summary();
    assertThat(first.get("read").asInt()).isEqualTo(102);
    assertThat(first.get("written").asInt()).isEqualTo(100);
    assertThat(first.get("skipped").asInt()).isEqualTo(1);
    assertThat(first.at("/causes/0/reason").asText()).isEqualTo("malformed");

    assertThat(project.run().read()).isZero();

    project.appendOrders("a.jsonl", 100, 110, 1);
    assertThat(project.run("--parallelism", "3").read()).isEqualTo(10);

    assertThat(project.ids()).isEqualTo(range(0, 110));
    assertThat(project.rows("sluice.sidelined")).hasSize(1);
    assertThat(project.rows("sluice.table_metadata")).hasSize(1);
  }

  @Test
  void commitsAndThenFailsPastAThreshold() throws IOException {
    Project project = new Project(folder, FILES, "fail_if: {sidelined: 1%}");
    project.appendOrders("a.jsonl", 0, 10, 1);
    project.appendOrders("a.jsonl", 10, 11, 7);

    Project.Result result = project.run();

    assertThat(result.status()).isEqualTo(Exit.DATA_DID_NOT_PASS);
    assertThat(result.err()).contains("1 of 11 events were sidelined");
    assertThat(project.ids()).isEqualTo(range(0, 10));
  }

  @Test
  void loadsTheOtherFilesAndFailsWhenOneHasChanged() throws IOException {
    Project project = new Project(folder, FILES);
    project.appendOrders("a.jsonl", 0, 10, 1);
    assertThat(project.run().read()).isEqualTo(10);
    Files.delete(folder.resolve("events/a.jsonl"));
    project.appendOrders("a.jsonl", 500, 520, 1);
    project.appendOrders("b.jsonl", 10, 20, 1);

    Project.Result result = project.run();

    assertThat(result.status()).isEqualTo(Exit.FAILED);
    assertThat(result.err()).contains("a.jsonl");
    assertThat(project.ids()).isEqualTo(range(0, 20));
  }

  /** The unfinished last line keeps the run waiting, while its other sources have ended. */
  @Test
  void commitsAtIntervalsAndWhenStoppedBeforeItsEnd() throws IOException {
    String patient = FILES.replace("files: events", "files: events, settle: 1h");
    for (String interval : List.of("100ms", "1h")) {
      Project project =
          new Project(folder.resolve(interval), patient, "commit_interval: " + interval);
      project.appendOrders("a.jsonl", 0, 10, 1);
      project.append("a.jsonl", "{\"v\":");
      try (Following job = new Following(project, false)) {
        job.until(() -> interval.equals("1h") ? job.judged() == 10 : project.ids().size() == 10);
        assertThat(job.stop().total().read()).isEqualTo(10);
      }
      assertThat(project.ids()).isEqualTo(range(0, 10));
    }
  }

  @Test
  void writesNothingWhenASchemaIsRefused() throws IOException {
    Project project = new Project(folder, FILES);
    Files.writeString(folder.resolve("schemas/orders/2.json"), "{\"type\": ");

    Project.Result result = project.run();

    assertThat(result.status()).isEqualTo(Exit.REFUSED);
    assertThat(result.err()).contains("2.json").hasLineCount(1);
    assertThat(folder.resolve("lake")).doesNotExist();
  }

  @Test
  void refusesAParallelismBelowOne() throws IOException {
    Project.Result result = new Project(folder, FILES).run("--parallelism", "0");

    assertThat(result.status()).isEqualTo(Exit.REFUSED);
    assertThat(result.err()).contains("--parallelism takes 1 or more");
  }
}
