package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.events.Event;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest {
  private static final String A = "{\"id\":1}";
  private static final String B = "{\"name\":\"]}\\\"é\\\\\"}";

  private Project project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Project(folder);
  }

  @Test
  void linesHaveTheirOffsetsAndNumbersHoweverTheyWereSaved() {
    project.write("in/a.jsonl", "\uFEFF" + A + "\r\n\r\n \t\n" + A + "\n\uFEFF" + B);

    assertThat(project.events())
        .extracting(Project::show, Event::offset, Event::line)
        .containsExactly(tuple(A, 3L, 1L), tuple(A, 18L, 4L), tuple(B, 30L, 5L));
    assertThat(project.skipped()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[A,B]",
        "\uFEFF[\r\n  A,\r\n  B\r\n]\r\n",
        "A\nB\n",
        "AB",
        "A,\nB,\n",
        "[A]\n[]\n[B]",
        "[ A , B , ]"
      })
  void jsonIsAnArrayOrValuesOneAfterAnother(String layout) {
    assertThat(project.read("a.json", layout.replace("A", A).replace("B", B)))
        .containsExactly(A, B);
    assertThat(project.problems).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[\r\n  A,\r\n  B\r\n]\r\n", "A\rB\r"})
  void aFileOfLinesThatIsNoneIsReadAsJson(String layout) {
    project.write("in/a.jsonl", layout.replace("A", A).replace("B", B));
    Loader loader = new Loader(project);
    loader.splitBytes = 5;

    assertThat(loader.run()).containsExactly("in/a.jsonl " + A, "in/a.jsonl " + B);
  }

  @Test
  void prettyValuesStartOnTheirOwnLines() {
    String value = "{\n\"list\": [\n{\n\"id\": 1\n}\n]\n}";
    project.write("in/a.json", "[\n" + value + ",\n" + value + "\n]");

    assertThat(project.events())
        .extracting(Project::show, Event::line)
        .containsExactly(tuple(value, 2L), tuple(value, 9L));
  }

  @Test
  void elementsNeedNotBeObjects() {
    assertThat(project.read("a.json", "[1, \"a,b\", null,[2,3],true]"))
        .containsExactly("1", "\"a,b\"", "null", "[2,3]", "true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":",
        "{\"id\":1",
        "{\"name\":\"open}",
        "{\"a\":[1,2}",
        "{\"a\":{\"b\":1}",
        "{\"a\" 1}",
        "not json",
        "{\n    \"a\": \"b\": 1\n    },\n    \"c\": {\"id\": 2}\n  }"
      })
  void aBrokenValueCostsOnlyItself(String broken) {
    List<String> expected = List.of(A, broken, B, A);

    assertThat(project.read("a.json", "[\n  " + String.join(",\n  ", expected) + "\n]\n"))
        .isEqualTo(expected);
    assertThat(project.read("a.json", "  " + String.join("\n  ", expected))).isEqualTo(expected);
    assertThat(project.problems).isEmpty();
  }

  @Test
  void aBrokenLastElementLeavesTheArrayClosed() {
    assertThat(project.read("a.json", "[\n " + A + ",\n {\"id\":1\n]"))
        .containsExactly(A, "{\"id\":1");
    assertThat(project.problems).isEmpty();
  }

  @Test
  void whatAnOpenQuoteTakesInIsSidelinedWithIt() {
    String rest = "{\"name\":\"x}," + A + "]";

    assertThat(project.read("a.json", "[" + A + "," + rest))
        .containsExactly(A, "malformed: " + rest);
  }

  @Test
  void anArrayThatIsNeverClosedIsNamed() {
    assertThat(project.read("a.json", "[" + A + ",")).containsExactly(A);
    assertThat(project.problems).singleElement().asString().contains("a.json", "array is closed");
  }

  @Test
  void everyMemberOfAGzipFileIsRead() {
    assertThat(project.read("a.NDJSON.gz", Project.gzip(A + "\n{\"id", "", "\":1}\n" + B)))
        .containsExactly(A, A, B);
  }

  @Test
  void aGzipFileCutAnywhereGivesWholeEventsAndIsNamed() {
    byte[] first = Project.gzip(A + "\n");
    byte[] whole = Project.gzip(A + "\n", B + "\n");
    for (int length = 1; length < whole.length; length++) {
      List<String> events = project.read("a.jsonl.gz", Arrays.copyOf(whole, length));

      assertThat(List.of(A, B).subList(0, events.size())).isEqualTo(events);
      if (length != first.length) {
        assertThat(project.problems)
            .as("%d bytes", length)
            .singleElement()
            .asString()
            .containsAnyOf("cut short", "as gzip");
      }
    }
  }

  @Test
  void aFileWhoseNameHidesWhatItIsIsNamed() {
    project.write("in/a.jsonl", Project.gzip(A));
    project.write("in/b.jsonl.gz", A);
    project.write("in/c.csv", "PK\3\4");

    assertThat(project.read("d.jsonl", A)).containsExactly(A);
    assertThat(project.problems)
        .satisfiesExactly(
            a -> assertThat(a).contains("a.jsonl", "add .gz"),
            b -> assertThat(b).contains("b.jsonl.gz", "gzip"),
            c -> assertThat(c).contains("c.csv", "workbook"));
  }

  @Test
  void utf16IsReadOnceTheSourceSaysSo() {
    String text = (B + "\r\n{\"name\":\"😀\"}\r\n").repeat(5000);

    assertThat(project.read("a.jsonl", text.getBytes(UTF_16))).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("'encoding: UTF-16'");
    assertThat(project.sources("files: in, encoding: UTF-16").events())
        .map(Project::show)
        .isEqualTo(text.lines().toList());
  }

  @Test
  void aFileThatNoSplitCanReadIsNamedOnce() {
    project.write("in/a.jsonl", (A + "\n").repeat(10).getBytes(UTF_16));
    Loader loader = new Loader(project);
    loader.splitBytes = 20;

    assertThat(loader.run()).isEmpty();
    assertThat(project.problems).singleElement().asString().startsWith("in/a.jsonl was not read: ");
  }

  @Test
  void anOversizedEventGoesWholeToTheOverflow() {
    String large = "{\"name\":\"" + "x".repeat(600_000) + "\"}";
    project.configure("limits: {event_size: 1000}", "files: in");
    project.write("in/a.jsonl", A + "\n" + large + "\r\n" + B + "\n");
    project.write("in/b.json", "[" + large + "," + B + "]");
    Loader loader = new Loader(project);
    loader.splitBytes = 100_000;

    assertThat(loader.run())
        .containsExactly(
            "in/a.jsonl " + A,
            "in/a.jsonl over_limit: ",
            "in/a.jsonl " + B,
            "in/b.json over_limit: ",
            "in/b.json " + B);
    assertThat(loader.overflow.values())
        .map(out -> out.toString(UTF_8))
        .containsExactly(large, large);
    assertThat(project.events().get(1).unreadable().message()).contains("600011", "event_size");
    assertThat(project.events().get(2).line()).isEqualTo(3);
  }

  @Test
  void anEventOfExactlyTheLimitIsRead() {
    project.configure("limits: {event_size: " + A.length() + "}", "files: in");

    assertThat(project.read("a.jsonl", A + "\r\n " + A + "\n" + A))
        .containsExactly(A, "over_limit: ", A);
  }
}
