package io.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Failure;
import io.sluice.events.EventBatch;
import io.sluice.events.Span;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a bounded run loads, given what earlier ones did. */
class PositionsTest {
  private static final String A = "in/a.jsonl";

  private Project project;
  private Loader loader;

  @BeforeEach
  void loadOneFile(@TempDir Path folder) {
    project = new Project(folder);
    loader = new Loader(project);
    project.write(A, "[1]\n[2]\n");
    assertThat(loader.run()).containsExactly(A + " [1]", A + " [2]");
  }

  @Test
  void aFileWithTheSameSizeAndTimeIsNotRead() throws IOException {
    FileTime time = Files.getLastModifiedTime(project.folder.resolve(A));
    Files.setLastModifiedTime(project.write(A, "[3]\n[4]\n"), time);

    assertNothingIsLeft();
  }

  @Test
  void aTouchedFileIsCheckedOnce() throws IOException {
    Files.setLastModifiedTime(project.folder.resolve(A), FileTime.fromMillis(1000));

    assertThat(loader.run()).isEmpty();
    assertThat(loader.committed).hasSize(1);
    assertNothingIsLeft();
  }

  @Test
  void ofAGrownFileOnlyTheTailIsLoaded() {
    project.write("in/b.csv", "Title\nid;name\n1;a\n");
    project.write("in/c.json", "{\n}\n");
    project.write("in/d.jsonl.gz", Project.gzip("[5]\n"));
    loader.run();
    project.append(A, "[3]\n");
    project.append("in/b.csv", "2;b\n");
    project.append("in/c.json", "{ }");
    project.write("in/d.jsonl.gz", Project.gzip("[5]\n", "[6]\n"));

    assertThat(loader.run())
        .containsExactly(A + " [3]", "in/b.csv 2|b", "in/c.json { }", "in/d.jsonl.gz [6]");
    assertNothingIsLeft();
  }

  @Test
  void rotatedFilesAreTheSameFiles() {
    project.append(A, "[3]\n");
    project.move(A, A + ".1");
    project.write(A, "[4]\n");
    assertThat(loader.run()).containsExactly(A + "#2 [4]", A + " [3]");

    project.write(A + ".2.gz", Project.gzip("[1]\n[2]\n[3]\n"));
    project.move(A, A + ".1");
    project.write(A, "");
    assertThat(loader.run()).isEmpty();

    project.move(A + ".1", A + ".3");
    project.move(A, A + ".1");
    project.write(A, "[5]\n");
    assertThat(loader.run()).containsExactly(A + "#3 [5]");

    project.move(A, A + ".1");
    assertThat(loader.run()).isEmpty();
    assertNothingIsLeft();
  }

  @Test
  void aCopyIsANewFileButOnlyOneCopyIsARenamedOne() {
    project.write("in/b.jsonl", "[1]\n[2]\n");
    project.write("in/c.jsonl", "[1]\n[2]\n");
    project.delete(A);

    assertThat(loader.run()).containsExactly("in/c.jsonl [1]", "in/c.jsonl [2]");
  }

  @Test
  void aRenamedFileIsToldFromManyThatStartAsItDoes() {
    String start = "[" + " ".repeat(Head.LENGTH) + "]\n";
    for (int n = 0; n < 20; n++) {
      project.write("in/" + n + ".jsonl", start + ("[" + n + "]\n").repeat(n));
    }
    loader.run();
    project.append("in/7.jsonl", "[0]\n");
    project.move("in/7.jsonl", "in/seven.jsonl");
    for (int n = 0; n < 20; n++) {
      project.delete("in/" + n + ".jsonl");
    }

    assertThat(loader.run()).containsExactly("in/7.jsonl [0]");
  }

  @Test
  void aChangedFileIsNamedWhileTheOthersLoad() {
    project.write(A, "[1]\n[9]\n[3]\n");
    project.write("in/b.jsonl", "[4]\n");

    assertThat(loader.run()).containsExactly("in/b.jsonl [4]");
    assertThat(project.problems).singleElement().asString().contains(A, "on_change: replace");

    project.write(A, "[1]\n[2]\n[3]\n");
    assertThat(loader.run()).containsExactly(A + " [3]");
    assertNothingIsLeft();
  }

  @Test
  void replaceRaisesTheGenerationEvenForAnEmptiedFile() {
    project.sources("files: in, on_change: replace");
    project.write(A, "[9]\n");
    assertThat(loader.run()).containsExactly(A + " [9]");
    assertThat(loader.positions()).map(Span::generation).containsExactly(1);

    project.write(A, "");
    assertThat(loader.run()).isEmpty();
    assertThat(loader.positions()).map(Span::generation).containsExactly(2);
    assertNothingIsLeft();
  }

  @Test
  void aFileThatWasLoadedInTheWrongEncodingCanBeReplaced() {
    project.write("in/b.csv", "id,name\n1,Zoë\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(loader.run()).singleElement().asString().contains("malformed");

    project.sources("files: in, encoding: windows-1252");
    assertThat(loader.run()).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("b.csv", "another encoding");

    project.sources("files: in, encoding: windows-1252, on_change: replace");
    assertThat(loader.run()).containsExactly("in/b.csv 1|Zoë");
  }

  @Test
  void appendLoadsEachContentUnderItsOwnSource() {
    project.sources("files: in, on_change: append");
    project.write(A, "[8]\n");
    assertThat(loader.run()).containsExactly(A + "#2 [8]");
    project.append(A, "[9]\n");
    assertThat(loader.run()).containsExactly(A + "#2 [9]");
    project.write(A, "[7]\n");
    assertThat(loader.run()).containsExactly(A + "#3 [7]");
    project.write(A, "[8]\n[9]\n");
    assertThat(loader.run()).containsExactly(A + "#4 [8]", A + "#4 [9]");
    assertNothingIsLeft();
  }

  @Test
  void aHeaderAloneMakesNoOtherFileARenamedOne() {
    project.write("in/empty.csv", "id,name\n");
    project.write("in/b.csv", "id,name\n1,a\n");
    loader.run();
    project.delete("in/empty.csv");
    project.write("in/b.csv", "id,name\n1,a, mended\n");

    assertThat(loader.run()).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("in/b.csv has changed");
  }

  @Test
  void sourcesKeepTheirOwnPositionsInAnyOrderAndPlace(@TempDir Path elsewhere) throws IOException {
    project.write("other/a.jsonl", "[1]\n[2]\n");
    project.sources("files: in", "files: other");
    assertThat(loader.run()).containsExactly("other/a.jsonl [1]", "other/a.jsonl [2]");

    Files.move(project.folder.resolve("in"), elsewhere.resolve("in"));
    Files.move(project.folder.resolve("other"), elsewhere.resolve("other"));
    project.pipeline = new Project(elsewhere).sources("files: other/", "files: 'in/*'").pipeline;
    assertNothingIsLeft();
  }

  @Test
  void aSourceWhoseFolderWasRenamedLoadsNothingAgain() {
    project.move("in", "events");
    project.sources("files: events");

    assertThat(loader.run()).isEmpty();
  }

  @Test
  void aWholeValueNeedsNoLineEndAndNoWait() {
    project.append(A, "[3]");
    assertThat(loader.run()).containsExactly(A + " [3]");
    assertThat(loader.waited).isZero();

    project.append(A, "\r\n[4]\n");
    assertThat(loader.run()).containsExactly(A + " [4]");
    assertThat(loader.committed).map(EventBatch::skipped).containsOnly(0);
  }

  @Test
  void anUnfinishedRecordLoadsOnceSettledAndMayThenNotGrow() {
    project.append(A, "[3");
    assertThat(loader.run()).containsExactly(A + " [3");
    assertThat(loader.waited).isPositive();

    project.append(A, "]\n");
    assertThat(loader.run()).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("has changed");
  }

  @Test
  void aBoundedRunDoesNotWaitForEverOrTakeLaterFiles() {
    loader.begin();
    project.append(A, "[3");
    try (Loader.Job job = loader.new Job(0, false)) {
      for (job.round(); !job.planner.isDone(); job.round()) {
        loader.waited = loader.waited.plusSeconds(1);
        project.append(A, "3");
        project.write("in/later.jsonl", "[4]\n");
      }
    }

    assertThat(loader.events()).isEmpty();
    assertThat(loader.waited).isLessThan(Duration.ofSeconds(20));
    assertThat(project.warnings).singleElement().asString().contains("keeps changing");
  }

  @Test
  void aGzipFileThatWasCutShortGoesOnOnceItIsWhole() {
    byte[] whole = Project.gzip("[5]\n[6", "]\n");
    project.write("in/b.jsonl.gz", Arrays.copyOf(whole, Project.gzip("[5]\n[6").length - 4));
    assertThat(loader.run()).containsExactly("in/b.jsonl.gz [5]");
    assertThat(project.problems).singleElement().asString().contains("cut short");

    project.write("in/b.jsonl.gz", whole);
    assertThat(loader.run()).containsExactly("in/b.jsonl.gz [6]");
    assertNothingIsLeft();
  }

  @Test
  void theNoteOfThisVersionIsReadAndANewerOneRefused() {
    String note = "file 1 7 8:1000:UTF-8 8 42 OPEN 0 true in/a b.jsonl";
    assertThat(Note.of(new Span(A, 0, 0, 8, 42, note)))
        .isEqualTo(
            new Note("in/a b.jsonl", 7, "8:1000:UTF-8", new Head(8, 42), Ending.OPEN, 0, true))
        .extracting(Note::encode)
        .isEqualTo(note);

    List<Span> newer = List.of(new Span(A, 0, 0, 8, 42, "file 2 anything"));
    assertThatThrownBy(() -> new Planner(project.files(0), newer, false, project.remarks()))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("newer Sluice");
  }

  private void assertNothingIsLeft() {
    loader.run();
    assertThat(loader.committed).isEmpty();
    assertThat(project.problems).isEmpty();
  }
}
