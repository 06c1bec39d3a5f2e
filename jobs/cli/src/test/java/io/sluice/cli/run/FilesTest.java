package io.sluice.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.events.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Event files through the whole job, with the real ledger. */
class FilesTest {
  private static final String REPLACING =
      "{files: events, on_change: replace, settle: 0s, " + Project.IDENTIFY + "}";

  @TempDir Path folder;

  @Test
  void readsOneLargeFileInPartsAndKeepsAnOversizedEventWhole() throws IOException {
    Project project = new Project(folder, Project.FILES, "limits: {event_size: 1KiB}");
    String acrossSplits = "x".repeat(17 << 20);
    project.appendOrders("a.jsonl", 0, 20_000, 1);
    project.append("a.jsonl", acrossSplits + "\n");
    project.appendOrders("a.jsonl", 20_000, 40_000, 1);

    assertThat(project.run().read()).isEqualTo(40_001);

    assertThat(project.ids()).isEqualTo(Project.range(0, 40_000));
    assertThat(project.positions())
        .map(Span::to)
        .containsExactly(Files.size(folder.resolve("events/a.jsonl")));
    String kept = (String) project.rows("sluice.sidelined").get(0).getField("payload_file");
    assertThat(Files.readString(Path.of(kept.replaceFirst("^file:", "")))).isEqualTo(acrossSplits);
  }

  @Test
  void followsAFileThroughRotationAndSwapsTheRowsOfAChangedOne() throws IOException {
    Project project = new Project(folder, REPLACING);
    Path log = folder.resolve("events/a.jsonl");
    project.appendOrders("a.jsonl", 0, 10, 1);
    project.append("b.csv", "Orders\nv;ID\n1;98\n1;99\n");
    assertThat(project.run().read()).isEqualTo(12);

    project.appendOrders("a.jsonl", 10, 20, 1);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(log + ".1.gz")))) {
      Files.copy(log, out);
    }
    Files.delete(log);
    project.appendOrders("a.jsonl", 20, 30, 1);
    Files.writeString(folder.resolve("events/b.csv"), "v,id\n1,30\n");
    assertThat(project.run().read()).isEqualTo(21);
    assertThat(project.ids()).isEqualTo(Project.range(0, 31));

    Files.writeString(folder.resolve("events/b.csv"), "");
    assertThat(project.run().read()).isZero();
    assertThat(project.ids()).isEqualTo(Project.range(0, 30));
    assertThat(project.positions())
        .allMatch(span -> span.note().contains(" true "), "is noted as read to its end");
  }

  @Test
  void streamsNewGrownAndReplacedFiles() throws IOException {
    Project project = new Project(folder, REPLACING, Following.QUICK_COMMITS);
    try (Following job = new Following(project)) {
      project.appendOrders("a.jsonl", 0, 10, 1);
      job.until(() -> job.judged() == 10);
      project.appendOrders("a.jsonl", 10, 20, 1);
      project.append("b.json", "[" + Project.order(99, 1) + "]");
      job.until(() -> job.judged() == 21);
      Files.writeString(folder.resolve("events/b.json"), "[" + Project.order(20, 1) + "]");
      job.until(() -> job.judged() == 22);
      job.stop();

      assertThat(job.said).isSubsetOf(List.of("files: events has no event files"));
    }
    assertThat(project.ids()).isEqualTo(Project.range(0, 21));
    assertThat(project.run().read()).isZero();
  }
}
