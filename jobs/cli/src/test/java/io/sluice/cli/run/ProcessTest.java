package io.sluice.cli.run;

import static io.sluice.cli.run.Project.FILES;
import static io.sluice.cli.run.Project.range;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run --follow} as a real process, which real signals end. */
class ProcessTest {
  @TempDir Path folder;
  private Process process;

  @AfterEach
  void end() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  @Test
  void commitsWhatItHasReadOnSigterm() throws Exception {
    Project project = new Project(folder, FILES, "commit_interval: 24h");
    project.appendOrders("a.jsonl", 0, 100, 1);
    follow(project);
    until(() -> read("err").contains("100 events"));
    project.schema(2);
    project.appendOrders("b.jsonl", 100, 150, 2);
    until(() -> read("err").contains("150 events"));

    process.destroy();

    assertThat(process.waitFor(Following.PATIENCE.toSeconds(), SECONDS)).isTrue();
    assertThat(new Project.Result(process.exitValue(), read("out"), read("err")).read())
        .isEqualTo(150);
    assertThat(read("err")).contains("Registered orders version 2");
    assertThat(project.ids()).isEqualTo(range(0, 150));
    assertThat(folder.resolve("tmp")).isDirectoryNotContaining("glob:**/{sluice-flink,flink}*");
  }

  @Test
  void losesAndDoublesNothingWhenKilledWhileItCommits() throws Exception {
    Project project = new Project(folder, FILES, Following.QUICK_COMMITS);
    long[] produced = {0};
    follow(project);
    until(
        () -> {
          project.appendOrders("a.jsonl", produced[0], produced[0] + 20, 1);
          produced[0] += 20;
          return read("err").contains("Following") && project.rows("sluice.ingest_log").size() > 1;
        });
    project.appendOrders("b.jsonl", produced[0], produced[0] + 20_000, 1);

    process.destroyForcibly().waitFor();

    assertThat(project.run().read()).isPositive().isLessThan(produced[0] + 20_000);
    assertThat(project.ids()).isEqualTo(range(0, produced[0] + 20_000));
  }

  private void follow(Project project) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Dsluice.terminal.err=true",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(project.arguments("--follow"));
    process =
        new ProcessBuilder(command)
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .atMost(Following.PATIENCE)
        .failFast(() -> assertThat(process.isAlive()).as(read("err")).isTrue())
        .until(condition);
  }

  private String read(String stream) throws IOException {
    return Files.readString(folder.resolve(stream));
  }
}
