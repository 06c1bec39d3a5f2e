package io.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a streaming job makes of files that are written, moved and compressed under its eyes. */
class FollowingTest {
  private static final String A = "in/a.jsonl";

  private Project project;
  private Loader loader;
  private Loader.Job job;

  @BeforeEach
  void followOneFile(@TempDir Path folder) {
    project = new Project(folder).sources("files: in, on_change: replace");
    loader = new Loader(project);
    job = loader.new Job(0, true);
    assertThat(job.round()).isEmpty();
    project.write(A, "[1]\n");
    assertThat(job.round()).containsExactly(A + " [1]");
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(job.roundAfterSettling()).isEmpty();
    assertThat(project.problems).isEmpty();
    job.close();
  }

  @Test
  void filesThatAreWrittenAByteAtATimeGiveEachEventOnce() {
    List<String> names = List.of("in/b.jsonl", "in/c.json", "in/d.csv");
    List<String> texts =
        List.of(
            "{\"a\":[2]}\r\n{}\n",
            "[\n {\"a\":\"]\"},\n 12\n]",
            "Name\r\nid,name\r\n1,\"a\r\nb\"\r\n2,c\r\n");
    for (int file = 0; file < names.size(); file++) {
      project.write(names.get(file), "");
      job.round();
      for (char next : texts.get(file).toCharArray()) {
        project.append(names.get(file), String.valueOf(next));
        job.round();
      }
    }

    assertThat(loader.events().subList(1, loader.events().size()))
        .containsExactly(
            "in/b.jsonl {\"a\":[2]}",
            "in/b.jsonl {}",
            "in/c.json {\"a\":\"]\"}",
            "in/c.json 12",
            "in/d.csv 1|a\r\nb",
            "in/d.csv 2|c");
    assertThat(loader.committed).allMatch(batch -> batch.skipped() == 0);
  }

  @Test
  void aFileIsNotLoadedAgainWhileItIsBeingCompressed() {
    byte[] whole = Project.gzip("[1]\n");
    for (int length = 0; length <= whole.length; length++) {
      project.write(A + ".gz", Arrays.copyOf(whole, length));
      assertThat(job.round()).isEmpty();
    }
    project.delete(A);

    assertThat(job.round()).isEmpty();
  }

  @Test
  void copyingAndTruncatingIsARotation() {
    project.append(A, "[2]\n");
    project.write(A + ".1", "[1]\n[2]\n");
    assertThat(job.round()).containsExactly(A + " [2]");
    project.write(A, "[3]\n");

    assertThat(job.round()).containsExactly(A + "#2 [3]");
  }

  @Test
  void aFileThatIsRotatedBetweenListingAndReadingLosesNothing() {
    project.append(A, "[2]\n");
    List<FileSplit> planned = job.planner.plan(0);
    project.move(A, A + ".1");
    project.write(A, "[3]\n[4]\n");
    job.read(planned, () -> false);

    assertThat(job.round()).containsExactly(A + "#2 [3]", A + "#2 [4]", A + " [2]");
  }

  @Test
  void aFileThatIsWrittenAnewWithItsOldStartHasNotChanged() {
    project.write(A, "[");
    assertThat(job.round()).isEmpty();
    assertThat(job.round()).isEmpty();
    project.append(A, "1]\n[2]\n");

    assertThat(job.round()).containsExactly(A + " [2]");
  }

  @Test
  void rowsAreReplacedOnlyAfterTheyHaveBeenCommitted() {
    job.committedRounds = 1;
    project.write(A, "[22]\n");
    assertThat(job.round()).isEmpty();
    assertThat(job.roundAfterSettling()).isEmpty();

    job.committedRounds = 2;
    assertThat(job.round()).containsExactly(A + " [22]");
  }

  @Test
  void anOversizedLineIsKeptOnlyOnceItHasEnded() {
    project.append(A, "x".repeat(project.pipeline.limits().eventBytes() + 10));
    assertThat(job.round()).isEmpty();
    assertThat(loader.overflow).isEmpty();
    project.append(A, "\n[2]\n");

    assertThat(job.round()).containsExactly(A + " over_limit: ", A + " [2]");
    assertThat(loader.overflow).hasSize(1);
  }

  @Test
  void aLargeFileThatGrowsIsStillToldFromOneThatStartsAnew() {
    String lines = ("[" + " ".repeat(1 << 20) + "]\n").repeat(65);
    project.append(A, lines);
    job.read(job.planner.plan(0), () -> false);
    loader.committed.clear();
    project.append(A, "[2]\n");
    assertThat(job.round()).containsExactly(A + " [2]");

    project.write(A, "[9]\n" + lines + "[2]\n[3]\n");
    assertThat(job.round()).isEmpty();
    project.delete(A);
  }
}
