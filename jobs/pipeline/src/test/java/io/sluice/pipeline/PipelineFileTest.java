package io.sluice.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.events.Tally;
import io.sluice.identify.Identify;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineFileTest {
  private static final String AWKWARD = "p@ss: {w}, #rd\n- $1 ${X}";
  private static final String IDENTIFY = "identify: {subject: a, version: 1}";

  @TempDir Path folder;

  @Test
  void fillsInDefaults() throws IOException {
    PipelineFile file = load("name: shop\nsources:\n  - files: events/\n    " + IDENTIFY);

    Pipeline pipeline = file.pipeline();
    assertThat(pipeline.lake()).isEqualTo(folder + "/lake");
    assertThat(pipeline.registry())
        .isEqualTo(Map.of("url", "jdbc:sqlite:" + folder + "/lake/registry.db"));
    assertThat(pipeline.catalog()).isEmpty();
    assertThat(pipeline.limits()).isEqualTo(Limits.DEFAULT);
    Source.Files files = (Source.Files) pipeline.sources().get(0);
    assertThat(files.base()).isEqualTo(folder.toString());
    assertThat(files.onChange()).isEqualTo(Source.OnChange.FAIL);
    assertThat(files.settle()).isEqualTo(Duration.ofSeconds(5));
    assertThat(folder.toFile().list()).containsExactly("sluice.yaml");
  }

  @Test
  void readsEveryKey() throws IOException {
    PipelineFile file =
        load(
            """
            name: all
            schemas: {path: ../shapes, pattern: "/{subject}/{version}", field: /$id, dialect: draft-04}
            lake: out
            registry: {url: "jdbc:sqlite:db/registry.db"}
            catalog: {warehouse: tables}
            s3: {region: eu-west-1, path_style: true}
            commit_interval: 1.5m
            limits: {event_size: 2 MiB, nesting: 9, number_length: 50, pattern_time: 20ms,
                     schema_size: 1kB, ref_expansion: 7}
            sources:
              - files: s3://bucket/in/*.csv
                on_change: replace
                encoding: latin1
                delimiter: tab
                header_line: 3
                skip_rows: "^Total:"
                settle: 0
                identify: &ads {subject: ads, version: latest}
              - kafka: {topics: clicks, properties: {bootstrap.servers: "k:9092", fetch.min.bytes: 1}}
                identify: [confluent, {<<: *ads, subject: "{topic}"}]
              - jdbc: {url: "jdbc:postgresql://db/x", table: t, cursor: id, lag: 2h, user: me}
                identify: *ads
            """);

    Pipeline pipeline = file.pipeline();
    assertThat(file.schemas().path()).isEqualTo(folder.resolveSibling("shapes").toString());
    assertThat(pipeline.registry()).containsValue("jdbc:sqlite:" + folder + "/db/registry.db");
    assertThat(pipeline.catalog()).containsEntry("warehouse", folder + "/tables");
    assertThat(pipeline.commitInterval()).isEqualTo(Duration.ofSeconds(90));
    assertThat(pipeline.limits())
        .isEqualTo(new Limits(2 << 20, 9, 50, Duration.ofMillis(20), 1000, 7));
    assertThat(pipeline.sources().get(0))
        .extracting("onChange", "encoding", "delimiter", "headerLine", "skipRows", "settle", "s3")
        .containsExactly(
            Source.OnChange.REPLACE,
            "ISO-8859-1",
            '\t',
            3,
            "^Total:",
            Duration.ZERO,
            Map.of("region", "eu-west-1", "path_style", "true"));
    Source.Kafka kafka = (Source.Kafka) pipeline.sources().get(1);
    assertThat(kafka.topics()).containsExactly("clicks");
    assertThat(kafka.properties()).containsEntry("fetch.min.bytes", "1");
    assertThat(kafka.identify().ways()).hasSize(2);
    assertThat(pipeline.sources().get(2))
        .extracting("lag", "properties")
        .containsExactly(Duration.ofHours(2), Map.of("user", "me"));
  }

  @Test
  void keepsLabelsAsWritten() throws IOException {
    PipelineFile file =
        load(
            """
            name: x
            sources: [{files: e, identify: {subject: no, version: 1.10}}]
            subjects: {a: {judge_as: {1.10: 1.20, 010: 2}}}
            """);

    Identify.Named way = (Identify.Named) file.pipeline().sources().get(0).identify().ways().get(0);
    assertThat(way.subject().literal()).isEqualTo("no");
    assertThat(way.version().literal()).isEqualTo("1.10");
    assertThat(file.submission().subjects().get("a").toString())
        .isEqualTo("{\"judge_as\":{\"1.10\":\"1.20\",\"010\":2}}");
  }

  @Test
  void takesTheEnvironmentAsText() throws IOException {
    PipelineFile file =
        load(
            """
            name: x # ${UNSET}
            catalog: {a: ${SECRET}, b: "<${SECRET}>", c: ${UNSET:-h:1}, d: $${SECRET}}
            """);

    assertThat(file.pipeline().catalog())
        .isEqualTo(Map.of("a", AWKWARD, "b", "<" + AWKWARD + ">", "c", "h:1", "d", "${SECRET}"));
  }

  @Test
  void readsAFileAsEditorsSaveIt() throws IOException {
    Path file = folder.resolve("sluice.yaml");
    assertThat(load("\uFEFF---\r\nname: café\r\n").pipeline().name()).isEqualTo("café");

    Files.writeString(file, "name: café", UTF_16);
    assertThat(PipelineFile.load(file).pipeline().name()).isEqualTo("café");

    Files.writeString(file, "name: café\n", ISO_8859_1);
    assertThatThrownBy(() -> PipelineFile.load(file))
        .hasMessageContaining("Save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sorces: []                                   | did you mean 'sources'?
          name: y                                      | already set on line 1
          lake: ${UNSET}                               | UNSET is not set
          lake: s3://bucket                            | warehouse
          commit_interval: soon                        | such as 5s
          commit_interval: 0                           | from 100ms
          limits: {event_size: 3GiB}                   | up to 1GiB
          limits: {nesting: 1.5}                       | whole number
          fail_if: {sidelined: 0.5}                    | percentage
          fail_if: {sidelined: 101%}                   | percentage
          schemas: {pattern: "{version}"}              | {subject}
          schemas: {pattern: {subject}}                | quotes
          schemas: {field: id}                         | JSON Pointer
          schemas: {dialect: draft-99}                 | draft
          defaults: {on_violaton: sideline}            | on_violation
          subjects: {a: sideline}                      | key: value
          registry: {user: me}                         | needs 'url'
          registry: {url: "jdbc:sqlite::memory:"}      | must be a file
          s3: {access_key_id: a}                       | together
          sources: {files: e}                          | takes a list
          sources: [{file: e}]                         | did you mean 'files'?
          sources: [{file: e, settle: 1}]              | did you mean 'files'?
          sources: [{settle: 1, file: e}]              | did you mean 'files'?
          sources: [{files: e}]                        | needs 'identify'
          sources: [{files: e, jdbc: {}}]              | both files and jdbc
          sources: [{files: "http://h/e", ID}]         | s3://
          sources: [{files: e, encoding: klingon, ID}] | windows-1252
          sources: [{files: e, delimiter: ab, ID}]     | one ASCII character
          sources: [{files: e, skip_rows: "(", ID}]    | not a regular expression
          sources: [{files: e, on_change: x, ID}]      | fail, replace or append
          sources: [{files: e, identify: confluent}]   | for kafka sources
          sources: [{files: e, identify: {subject: "{topic}", version: 1}}]   | has no topic
          sources: [{files: e, identify: {subject: {header: h}, version: 1}}] | has no header
          sources: [{kafka: {topics: [a]}, ID}]        | bootstrap.servers
          sources: [{kafka: {topics: ["a.*"]}, ID}]    | topic_pattern
          sources: [{jdbc: {url: "jdbc:x", table: t}, ID}] | needs 'cursor'
          `\tlake: x`                                  | not tabs
          lake: "C:\\data"                             | single quotes
          catalog: &a {b: *a}                          | too deeply
          `--- {name: y}`                              | one document
          """)
  void refusesWithTheLineAndTheFix(String line, String fix) {
    assertThatThrownBy(() -> load("name: x\n" + line.replace("ID", IDENTIFY) + "\n"))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(folder.resolve("sluice.yaml") + ":2: ")
        .hasMessageContaining(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          registry: {url: u, password:hunter2}
          registry: {url: u, password: a,hunter2}
          registry: {url: u, password: *hunter2}
          registry: {url: u, password: !hunter2 }
          registry: {url: u, password: "hunter2}
          registry: {url: u, password: [hunter2]}
          registry: postgres://me:hunter2@db
          sources: [{jdbc: {url: "postgres://me:hunter2@db"}}]
          commit_interval: ${PASSWORD}
          schemas: {dialect: ${PASSWORD}}
          """)
  void neverQuotesASecret(String line) {
    assertThatThrownBy(() -> load("name: x\n" + line + "\n"))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void hidesSecretsInWhatOthersSay() throws IOException {
    Secrets secrets =
        load("""
            name: x
            registry: {url: "jdbc:postgresql://db/x?user=alice&password=first", token: second}
            catalog: {uri: "https://alice:third@host/", s3.secret-access-key: fourth}
            sources:
              - kafka:
                  topics: [a]
                  properties: {bootstrap.servers: host, sasl.jaas.config: 'M required password="fif th";'}
                identify: confluent
            """)
            .secrets();

    assertThat(secrets.hide("alice at host: first second third fourth fif th"))
        .isEqualTo("alice at host: *** *** *** *** ***");
  }

  @Test
  void failsOnlyPastAThreshold() throws IOException {
    FailIf failIf = load("name: x\nfail_if: {sidelined: 1%, flagged: 0, cast: 5}").failIf();

    assertThat(breaches(failIf, new Tally.Counts(94, 5, 0, 1, 0, 0))).isEmpty();
    assertThat(breaches(failIf, Tally.Counts.ZERO)).isEmpty();
    assertThat(breaches(failIf, new Tally.Counts(97, 0, 1, 1, 50, 0)))
        .containsExactly(
            "fail_if: 1 of 99 events were sidelined, which is more than 1%",
            "fail_if: 1 of 99 events were flagged, which is more than 0");
  }

  @Test
  void refusesAliasesThatMultiply() {
    StringBuilder yaml = new StringBuilder("name: x\na0: &a0 [x]\n");
    for (int level = 1; level < 30; level++) {
      yaml.append("a%d: &a%d [*a%3$d, *a%3$d, *a%3$d]\n".formatted(level, level, level - 1));
    }

    assertThatThrownBy(() -> load(yaml.toString())).hasMessageContaining("repeat too much");
  }

  private static List<String> breaches(FailIf failIf, Tally.Counts counts) {
    Tally tally = new Tally();
    tally.add(Tally.Key.NONE, counts);
    return failIf.breaches(tally);
  }

  private PipelineFile load(String yaml) throws IOException {
    return PipelineFile.load(
        Files.writeString(folder.resolve("sluice.yaml"), yaml),
        Map.of("SECRET", AWKWARD, "PASSWORD", "hunter2"));
  }
}
