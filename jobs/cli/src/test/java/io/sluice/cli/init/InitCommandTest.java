package io.sluice.cli.init;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Sluice;
import io.sluice.schema.Documents;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitCommandTest {
  private static final List<String> SCALARS =
      List.of(
          "null",
          "true",
          "1",
          "-7",
          "2.5",
          "1.0",
          "1e400",
          "1e-400",
          "9223372036854775808",
          "0.12345678901234567890",
          "\"\"",
          "\"N/A\"",
          "\"42\"",
          "\"007\"",
          "\"1,234\"",
          "\"true\"",
          "\"x\"",
          "\"2026-01-02\"",
          "\"2026-02-30\"",
          "\"2026-01-02T03:04:05Z\"",
          "\"2026-01-02 03:04+0100\"",
          "\"2016-12-31T23:59:60Z\"",
          "\"11 Apr 2019\"");

  @TempDir Path folder;

  @Test
  void theStarterRuns() {
    Sluice.run("init", "-c", folder).exits(0);

    assertThat(Sluice.run("run", "-c", folder).exits(0).out()).contains("3 read = 3 written");
  }

  @Test
  void neverOverwrites() throws IOException {
    Path schema = write("schemas/a/1.json", "mine");
    Path sample = write("a.jsonl", "{\"x\":1}\n");

    assertThat(Sluice.run("init", sample, "-c", folder).exits(2).err()).contains("1.json exists");
    assertThat(schema).hasContent("mine");
    assertThat(folder.resolve("sluice.yaml")).doesNotExist();

    write("sluice.yaml", "mine");
    Sluice.run("init", "-c", folder).exits(2);
    assertThat(folder.resolve("sluice.yaml")).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 ~ 22                                 | integer
          1 ~ N/A ~ "1,234,567"                  | integer
          1 ~ 2.50                               | number
          7 ~ 007                                | string
          +4930123 ~ 4930123                     | string
          12e34 ~ 56                             | string
          10.200.100.150                         | string
          "12,480" ~ 5                           | string
          123456789012345678901234               | string
          TRUE ~ false                           | boolean
          2026-01-02 ~ -- ~ 2026/01/03           | string date
          04/11/2019                             | string
          2026-01-02T03:04:05+01:00              | string date-time
          2026-01-02T03:04:05.123456789Z         | string
          2026-01-02 03:04:05                    | string
          """)
  void typesACsvColumnWithoutLoss(String cells, String type) throws IOException {
    String rows =
        Stream.of(cells.split(" ~ ")).map(cell -> "k," + cell + "\n").collect(Collectors.joining());
    init(write("a.csv", "key,x\n" + rows));

    JsonNode x = schema("a/1").at("/properties/x");
    assertThat((x.get("type").asText() + " " + x.path("format").asText()).strip()).isEqualTo(type);
  }

  @Test
  void draftsRequiredFieldsAndPlaceholders() throws IOException {
    init(
        write(
            "ads-2026-03.json",
            """
            [{"id": 1, "zip": "10115", "clicks": 4, "cost": 12345678901234567.89, "tags": [{"a": null}]},
             {"id": 2, "zip": "75001", "clicks": "--", "tags": [{"a": true}]}]
            """));

    JsonNode schema = schema("ads/1");
    assertThat(schema.get("required")).hasToString("[\"id\",\"zip\",\"tags\"]");
    assertThat(schema.at("/properties/zip/type").asText()).isEqualTo("string");
    assertThat(schema.at("/properties/clicks"))
        .hasToString("{\"type\":\"integer\",\"x-sluice\":{\"placeholders\":[\"--\"]}}");
    assertThat(schema.at("/properties/cost/x-sluice/column_type").asText())
        .isEqualTo("decimal(38,2)");
    assertThat(schema.at("/properties/tags/items/properties/a/type"))
        .hasToString("[\"boolean\",\"null\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"kind":"a","version":1.10,"x":1}    | {"kind":"b","version":"v2","x":1}    | a 1.10, b v2
          {"type":"a","x":1}                   | {"type":"b","y":1}                   | a 1, b 1
          {"type":"debit","x":1}               | {"type":"credit","x":2}              | in 1, in 1
          {"kind":"a","x":1}                   | {"x":2}                              | in 1, in 1
          {"kind":"../a","x":1}                | {"kind":"b","x":2}                   | in 1, in 1
          {"schema_version":1,"x":1}           | {"schema_version":2,"x":2}           | in 1, in 2
          {"meta":{"eventType":"a"},"x":1}     | {"meta":{"eventType":"b"},"x":1}     | a 1, b 1
          {"$schema":"/a/b/1.0.0","x":1}       | {"$schema":"/c/2.0.0","x":1}         | a/b 1.0.0, c 2.0.0
          {"kind":"x:y:a--B:1.0.0","x":1}      | {"kind":"x:y:c:1.1.0","x":1}         | a--B 1.0.0, c 1.1.0
          {"type":"com.x.paid.v1","x":1}       | {"type":"com.x.paid.v2","x":1}       | com.x.paid v1, com.x.paid v2
          {"schema":"iglu:c.a/b/jsonschema/1-0-0","data":{"x":1}} | {"schema":"iglu:c.a/b/jsonschema/1-0-1","data":{"x":1}} | c.a/b 1-0-0, c.a/b 1-0-1
          """)
  void findsTheIdentifyingFields(String first, String second, String names) throws IOException {
    List<JsonNode> verdicts = init(write("in.jsonl", first + "\n" + second + "\n"));

    assertThat(verdicts)
        .extracting(each -> each.get("subject").asText() + " " + each.get("version").asText())
        .containsExactly(names.split(", "));
    assertThat(verdicts.get(0).get("row").has("x")).isTrue();
  }

  @Test
  void readsAFolderOfFilesAsPeopleSaveThem() throws IOException {
    write(
        "my data/report [1].csv",
        "Sales report\r\nMarch 1, 2026\r\n\r\nShop,Units,Cost\r\nNorth,3,1.5\r\nSouth,,2\r\n");
    write("my data/visits/2026-03.csv", "\uFEFFId,pH\n1,6.8\n");
    write("my data/visits/2026-05.csv", "id;PH\n2;7,1\n");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("my data/${log}.jsonl.gz")))) {
      out.write("{\"n\":1}\n".getBytes(UTF_8));
    }

    assertThat(init(folder.resolve("my data"), folder.resolve("my data/visits")))
        .extracting(each -> each.get("subject").asText() + " " + each.get("row"))
        .containsExactly(
            "log {\"n\":1}",
            "report_1 {\"Shop\":\"North\",\"Units\":3,\"Cost\":1.5}",
            "report_1 {\"Shop\":\"South\",\"Units\":null,\"Cost\":2.0}",
            "visits {\"Id\":1,\"pH\":6.8}",
            "visits {\"Id\":2,\"pH\":7.1}");
  }

  @Test
  void keepsLabelsAsTextAndPointsOutATotal() throws IOException {
    Path sample = write("a.csv", "App,App version,Users\nmail,1.10,4\nTotal:,,4\n");

    assertThat(Sluice.run("init", sample, "-c", folder).exits(0).err()).contains("skip_rows");
    assertThat(schema("a/1").at("/properties/App version/type").asText()).isEqualTo("string");
  }

  @Test
  void asksForTheEncodingAndStartsANewFolder() throws IOException {
    Path sample = Files.writeString(folder.resolve("a.csv"), "Größe,n\nS,1\n", ISO_8859_1);
    Path pipeline = folder.resolve("new");

    assertThat(Sluice.run("init", sample, "-c", pipeline).exits(2).err()).contains("--encoding");
    Sluice.run("init", sample, "-c", pipeline, "--encoding", "latin1").exits(0);

    assertThat(Sluice.verdicts(pipeline.resolve("sluice.yaml")).get(0).get("row").has("Größe"))
        .isTrue();
  }

  @Test
  void saysWhatItCouldNotRead() throws IOException {
    Path sample = write("a.jsonl", "{\"x\":1}\n{\"x\":oops}\n");

    assertThat(Sluice.run("init", sample, "-c", folder).exits(0).err())
        .contains("a.jsonl", "line 2");
  }

  @Test
  void leavesAnObjectWhoseKeysAreDataAsJson() throws IOException {
    init(
        write(
            "a.jsonl",
            IntStream.range(0, 400)
                .mapToObj(n -> "{\"by\":{\"u" + n + "\":1}}\n")
                .collect(Collectors.joining())));

    assertThat(schema("a/1").at("/properties/by")).hasToString("{\"type\":\"object\"}");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void anyEventsCheckCleanAgainstTheirDraft(int seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder lines = new StringBuilder();
    for (int event = 0; event < 3; event++) {
      lines.append(
          IntStream.range(0, 600)
              .filter(field -> random.nextInt(4) > 0)
              .mapToObj(field -> "\"f" + field + "\":" + value(random, field % 4))
              .collect(Collectors.joining(",", "{", "}\n")));
    }

    assertThat(init(write("a.jsonl", lines.toString()))).hasSize(3);
  }

  private static String value(Random random, int form) {
    String scalar = SCALARS.get(random.nextInt(SCALARS.size()));
    return switch (form == 3 ? random.nextInt(3) : form) {
      case 0 -> scalar;
      case 1 -> "[" + scalar + "]";
      default -> "{\"a\":" + scalar + "}";
    };
  }

  /** Drafts a pipeline, and gives its verdicts on the samples, of which none may be bad. */
  private List<JsonNode> init(Path... samples) {
    List<Object> arguments = new ArrayList<>(List.of("init", "-c", folder));
    arguments.addAll(List.of(samples));
    Sluice.run(arguments.toArray()).exits(0);
    List<JsonNode> verdicts = Sluice.verdicts(folder);
    assertThat(verdicts)
        .isNotEmpty()
        .filteredOn(each -> !List.of("conforms", "cast").contains(each.get("outcome").asText()))
        .extracting(each -> each.path("violations") + " " + each.path("message"))
        .isEmpty();
    return verdicts;
  }

  private JsonNode schema(String name) throws IOException {
    return Documents.parse(Files.readString(folder.resolve("schemas/" + name + ".json")));
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
