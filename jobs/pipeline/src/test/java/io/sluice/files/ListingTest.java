package io.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import io.sluice.errors.Refusal;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingTest {
  private Project project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Project(folder);
    for (String name :
        List.of(
            "in/a.jsonl",
            "in/b[1].json",
            "in/2026/c.jsonl",
            "in/.d.jsonl",
            "in/.git/e.json",
            "in/_temporary/f.json",
            "in/~$g.csv",
            "in/h.jsonl.tmp",
            "in/_SUCCESS",
            "lake/metadata/1.json")) {
      project.write(name, "{}\n");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "in/; in/2026/c.jsonl in/a.jsonl in/b[1].json",
        ".; in/2026/c.jsonl in/a.jsonl in/b[1].json",
        "./in/../in/a.jsonl; in/a.jsonl",
        "in/b[1].json; in/b[1].json",
        "in/.d.jsonl; in/.d.jsonl",
        "in/*.jsonl; in/a.jsonl",
        "**/*.jsonl; in/2026/c.jsonl in/a.jsonl",
        "in/**/?.{jsonl,csv}; in/2026/c.jsonl in/a.jsonl",
        "in/20[0-9]?/; in/2026/c.jsonl",
        "**/*.json; in/b[1].json"
      })
  void aLocationHasTheFilesThatPeopleMean(String location, String names) {
    project.sources("files: '" + location + "'");

    assertThat(origins()).map(Origin::source).containsExactly(names.split(" "));
    assertThat(project.warnings).isEmpty();
  }

  @Test
  void aFileBelongsToTheFirstSourceThatMatchesIt() {
    project.sources("files: in/a.jsonl", "files: '" + project.folder.resolve("in/**.jsonl") + "'");

    assertThat(origins())
        .extracting(Origin::index, Origin::source, Origin::path)
        .containsExactly(
            tuple(0, "in/a.jsonl", "a.jsonl"), tuple(1, "in/2026/c.jsonl", "2026/c.jsonl"));
  }

  @Test
  void aFolderAboveTheProjectLeavesOutItsLakeAndSchemasToo() {
    project = new Project(project.folder.resolve("in/2026/project"));
    project.write("lake/metadata/1.json", "{}");
    project.write("own.jsonl", "{}");
    project.sources("files: own.jsonl", "files: ..", "files: '" + project.folder.getParent() + "'");

    assertThat(origins()).map(Origin::source).containsExactly("own.jsonl", "../c.jsonl");
  }

  @Test
  void spacesAndAccentsAreKeptInAnyLocale() throws IOException {
    Files.writeString(Path.of(URI.create(project.folder.toUri() + "in/z%20%C3%A9%25.jsonl")), "{}");

    assertThat(origins()).last().extracting(Origin::source).isEqualTo("in/z é%.jsonl");
  }

  @Test
  void aLinkDoesNotDoubleAFile() throws IOException {
    Files.createSymbolicLink(project.folder.resolve("in/0-latest.jsonl"), Path.of("a.jsonl"));
    Files.createSymbolicLink(project.folder.resolve("in/loop"), Path.of("."));

    assertThat(origins()).map(Origin::path).containsExactly("2026/c.jsonl", "a.jsonl", "b[1].json");
  }

  @Test
  void aFileOfAnUnknownKindIsMentionedOrIfNamedRefused() {
    project.write("in/report.xlsx", "");

    assertThat(origins()).hasSize(3);
    assertThat(project.warnings).singleElement().asString().contains("in/report.xlsx", ".csv");
    assertThatThrownBy(project.sources("files: in/report.xlsx")::batches)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(".jsonl");
  }

  @Test
  void aLocationThatIsNotThereIsRefusedButAnEmptyOneOnlyMentioned() {
    assertThatThrownBy(project.sources("files: 'inn/*.csv'")::batches)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("inn: there is no such file or folder");

    assertThat(project.sources("files: 'in/*.tsv'").batches()).isEmpty();
    assertThat(project.warnings).containsExactly("files: in/*.tsv has no event files");
  }

  @Test
  void anOutageOfS3IsNamedWhileTheOtherSourcesAreRead() throws IOException {
    HttpServer down =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    down.createContext(
        "/",
        request -> {
          request.sendResponseHeaders(500, -1);
          request.close();
        });
    down.start();
    try {
      String s3 =
          "{endpoint: 'http://127.0.0.1:%d', region: us-east-1, access_key_id: a, secret_access_key: b}"
              .formatted(down.getAddress().getPort());
      project.sources("files: 's3://bucket/in', s3: " + s3, "files: in");

      assertThat(origins()).hasSize(3);
      assertThat(project.problems).singleElement().asString().contains("s3://bucket/in", "500");
      assertThat(project.warnings).isEmpty();
    } finally {
      down.stop(0);
    }
  }

  private List<Origin> origins() {
    return project.batches().stream().map(EventBatch::origin).toList();
  }
}
