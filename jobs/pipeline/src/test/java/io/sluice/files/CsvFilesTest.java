package io.sluice.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.revision.Revisions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest {
  private Project project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Project(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,Zoë\n2,\"a, b\"\n",
        "\uFEFF\"id\",\"name\"\r\n\"1\",\"Zoë\"\r\n\"2\",\"a, b\"",
        "id,name\r1,Zoë\r2,\"a, b\"\r",
        "ID;Name\n1;Zoë\n2;a, b\n",
        "id\tname\n1\tZoë\n2\ta, b\n",
        "id|name\n1|Zoë\n2|a, b\n",
        "sep=:\nid:name\n1:Zoë\n2:a, b\n",
        "Name\n\"March 1, 2026\nto April\"\n5\" of rain,,\n\nid,name\n1,Zoë\n2,\"a, b\"\n",
        "\"An open title\nid,name\n1,Zoë\n2,\"a, b\"\n",
        " id , name \n 1 , Zoë \n2,  \"a, b\"  \n",
        "id,name,,\n1,Zoë,,\n,,,\n\n2,\"a, b\",,,,\n",
        "id,name\n1,Zoë\n\uFEFFid,name\n2,\"a, b\"\n"
      })
  void aFileAsPeopleSaveItGivesTheSameCells(String text) {
    assertThat(project.read("a.csv", text)).containsExactly("1|Zoë", "2|a, b");
    assertThat(csv().header()).map(String::toLowerCase).containsExactly("id", "name");

    project.revisions = new Revisions();
    assertThat(project.read("a.csv", text)).as("with no schema").containsExactly("1|Zoë", "2|a, b");
  }

  @Test
  void aRecordKeepsItsBytesOffsetAndLine() {
    project.write(
        "in/a.csv.gz", Project.gzip("Title\r\nid;name\r\n1;\" \"\"a\"\"\r\nb\"\r\n\r\n2;\r\n"));

    assertThat(project.events())
        .extracting(Event::cells, Event::offset, Event::length, Event::line)
        .containsExactly(
            tuple(List.of("1", " \"a\"\r\nb"), 16L, 13, 3L), tuple(List.of("2", ""), 33L, 2, 6L));
    assertThat(csv().delimiter()).isEqualTo(';');
    assertThat(project.skipped()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"open", "1,\"The \"best\" one\"", "1,a,b", "1"})
  void aBrokenRecordCostsOnlyItself(String broken) {
    assertThat(
            project.read("a.csv", "id,name\r\n" + broken + "\r\n2,b\r\n3,\"c\"\r\n4,5\" nail\r\n"))
        .containsExactly("malformed: " + broken, "2|b", "3|c", "4|5\" nail");
    assertThat(project.read("a.csv", "id,name\n" + broken + "\n2,b"))
        .containsExactly("malformed: " + broken, "2|b");
  }

  @Test
  void linesThatEachLeaveAQuoteOpenTakeLinearTime() {
    assertThat(project.read("a.csv", "id,name\n" + "a\",\"b\n".repeat(200_000))).hasSize(200_000);
  }

  @Test
  void onlySpacesAndTabsArePadding() {
    assertThat(project.read("a.csv", "id,name\n\t1 , \033[1ma\0\n"))
        .containsExactly("1|\033[1ma\0");
  }

  @Test
  void tsvNeedNotQuote() {
    assertThat(project.read("a.tsv", "id\tname\tnote\n1\t\"Hi\" she said\t\n\t\t\"x\"\n"))
        .containsExactly("1|\"Hi\" she said|", "||x");
  }

  @Test
  void skippedRowsAreCountedWhetherOrNotTheyAreQuoted() {
    project.sources("files: in, skip_rows: '^Total:'");

    assertThat(project.read("a.csv", "id,name\n1,Total: a\nTotal: 1\n\"Total: 1\",\"b\"\n"))
        .containsExactly("1|Total: a");
    assertThat(project.skipped()).isEqualTo(2);
  }

  @Test
  void settingsOverruleWhatTheFileSuggests() {
    project.sources("files: in, header_line: 3, delimiter: '~'");

    assertThat(project.read("a.csv", "id,name\n\nx~y\n1,2~3\n")).containsExactly("1,2|3");
    assertThat(project.read("a.csv", "id~name\n")).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("header_line");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name,id", "ID,name,more", "more,id,name"})
  void rowsUnderAnotherHeaderAreNotPutInTheWrongColumns(String other) {
    assertThat(project.read("a.csv", "id,name\n1,a\nID,Name\n2,id\n" + other + "\n4,3\n"))
        .containsExactly("1|a", "2|id");
    assertThat(project.problems).singleElement().asString().contains("a.csv", "line 5 is a header");
  }

  @Test
  void aFileWithNoHeaderIsNamedSoThatItsFirstRowIsNotLost() {
    assertThat(project.read("a.csv", "1,a\n2,b\n")).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("a.csv", "header_line");
  }

  @Test
  void theRowsOfAnUnknownSubjectAreStillRead() {
    project.sources("files: in, identify: {subject: others, version: 1}");

    assertThat(project.read("a.csv", "x;y\n1,5;2,5\n")).containsExactly("1,5|2,5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF", "\n\n", "id,name", "id,name\n"})
  void aFileWithNoRowsIsNoProblem(String text) {
    assertThat(project.read("a.csv", text)).isEmpty();
    assertThat(project.problems).isEmpty();
  }

  @Test
  void onlyAFieldThatIsNamedTwiceStopsTheFile() {
    assertThat(project.read("a.csv", ",id,name,x,x\n0,1,a,b,c\n")).containsExactly("0|1|a|b|c");
    assertThat(csv().header()).containsExactly("column_1", "id", "name", "x", "x_5");

    assertThat(project.read("a.csv", "id,name,id\n1,a,2\n")).isEmpty();
    assertThat(project.problems).singleElement().asString().contains("'id' twice");
  }

  @Test
  void anotherEncodingIsNamedWithItsSetting() {
    project.write("in/a.csv", "id,name\n1,Zoë\n2,b\u0081\n3,c\n".getBytes(ISO_8859_1));
    assertThat(project.events().get(0).unreadable().message()).contains("encoding", "windows-1252");

    project.sources("files: in, encoding: windows-1252");
    assertThat(project.events())
        .map(Project::show)
        .containsExactly("1|Zoë", "malformed: 2,b\uFFFD", "3|c");
  }

  @Test
  void aByteOrderMarkOverrulesTheEncoding() {
    project.write("in/a.csv", "\uFEFFid,name\n1,Zoë\n");
    project.write("in/b.csv", "id,name\n2,Zoë\n".getBytes(UTF_16));
    project.write("in/c.csv", "id,name\n3,Zoë\n".getBytes(ISO_8859_1));

    assertThat(project.sources("files: in, encoding: windows-1252").events())
        .map(Project::show)
        .containsExactly("1|Zoë", "2|Zoë", "3|Zoë");
  }

  private Origin.Csv csv() {
    return project.batches().get(0).origin().csv();
  }
}
