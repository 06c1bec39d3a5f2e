package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Failure;
import io.sluice.testing.S3Server;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
class S3FilesTest {
  private static final String URL = "s3://" + S3Server.BUCKET + "/";
  private static S3Server server;

  private Project project;
  private Loader loader;

  @BeforeAll
  static void start() throws Exception {
    server = S3Server.start();
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Project(folder);
    loader = new Loader(project);
  }

  @Test
  void aLocationIsAnObjectAFolderOrAGlob() {
    put("kinds/a é+.jsonl", "[1]\n");
    put("kinds/empty.json", "");
    put("kinds-not/b.jsonl", "[2]\n");
    server.put("kinds/2026/c.csv.gz", Project.gzip("id;name\n3;c\n"));

    assertThat(read("kinds")).containsExactly("3|c", "[1]");
    assertThat(read("kinds*/*.jsonl")).containsExactly("[2]", "[1]");
    assertThat(read("kinds/a é+.jsonl")).containsExactly("[1]");
    assertThat(project.problems).isEmpty();
  }

  @Test
  void anObjectIsReadInRangesAndResumedLikeAFile() {
    List<String> lines = IntStream.range(0, 20_000).mapToObj(n -> "[" + n + "]").toList();
    String text = String.join("\n", lines) + "\n";
    put("ranges/a.jsonl", text);
    use("ranges/", S3Server.SECRET_ACCESS_KEY);
    loader.splitBytes = 10_000;
    loader.batchBytes = 4000;
    assertThat(loader.run()).map(event -> event.split(" ", 2)[1]).isEqualTo(lines);
    assertThat(loader.run()).isEmpty();

    server.delete("ranges/a.jsonl");
    server.put("ranges/b.jsonl.gz", Project.gzip(text + "[0]\n"));
    assertThat(loader.run()).containsExactly(URL + "ranges/a.jsonl [0]");
  }

  @Test
  void anObjectThatIsOverwrittenAfterItWasListedIsListedAgain() {
    put("race/a.jsonl", "[1]\n");
    use("race", S3Server.SECRET_ACCESS_KEY);
    try (Loader.Job job = loader.new Job(0, false)) {
      List<FileSplit> planned = job.planner.plan(0);
      put("race/a.jsonl", "[22]\n");
      job.read(planned, () -> false);

      assertThat(loader.events()).isEmpty();
      assertThat(job.round()).containsExactly(URL + "race/a.jsonl [22]");
    }
  }

  @Test
  void aListingGoesPastItsFirstPage() {
    IntStream.range(0, 1005).forEach(n -> put("pages/" + n + ".jsonl", ""));
    use("pages", S3Server.SECRET_ACCESS_KEY);

    try (FileSet files = project.files(0)) {
      assertThat(files.list(project.remarks())).hasSize(1005);
    }
  }

  @Test
  void aWrongKeyIsExplainedWithoutBeingShown() {
    use("kinds", "not-the-secret");

    assertThatThrownBy(project::events)
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll(URL + "kinds", "403", "keys")
        .hasMessageNotContaining("not-the-secret");
  }

  private List<String> read(String location) {
    use(location, S3Server.SECRET_ACCESS_KEY);
    return project.events().stream().map(Project::show).toList();
  }

  private void use(String location, String secret) {
    String s3 =
        server.settings().entrySet().stream()
            .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'")
            .collect(Collectors.joining(", "))
            .replace(S3Server.SECRET_ACCESS_KEY, secret);
    project.sources("files: '" + URL + location + "', s3: {" + s3 + "}");
  }

  private static void put(String key, String content) {
    server.put(key, content.getBytes(UTF_8));
  }
}
