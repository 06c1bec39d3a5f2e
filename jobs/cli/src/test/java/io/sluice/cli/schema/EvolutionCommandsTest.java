package io.sluice.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Main;
import io.sluice.schema.Documents;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvolutionCommandsTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  @BeforeEach
  void writePipeline() throws IOException {
    write("sluice.yaml", "{name: shop, schemas: {path: schemas}, sources: []}");
    write("schemas/orders/1.yaml", "properties: {n: {type: integer, x-sluice: {key: true}}}");
    write("schemas/orders/2.yaml", "properties: {n: {type: number}, note: {type: string}}");
  }

  @Test
  void comparesTheLastTwoVersionsWithNothingWritten() {
    Result diff = sluice("diff", "orders");

    assertThat(diff.out())
        .isEqualTo(
            """
            orders, from version 1 to 2

            field  change                    breaks
            /n     was integer, now number   readers
            /note  added (string, optional)

            new column  type    field
            n__double   double  /n
            note        string  /note
            """);
    assertThat(diff.status()).isZero();
    assertThat(folder.resolve("lake")).doesNotExist();
  }

  @Test
  void checksForTheSubjectsLevelOrElseForAnyBreak() throws IOException {
    assertThat(sluice("diff", "orders", "1", "2", "--check").status()).isEqualTo(3);
    assertThat(sluice("diff", "orders@2", "orders@1", "--compatibility", "forward").status())
        .isZero();

    write(
        "sluice.yaml",
        "{name: shop, schemas: {path: schemas}, sources: [], defaults: {compatibility: backward}}");

    assertThat(sluice("diff", "orders", "--check").status()).isZero();
  }

  @Test
  void comparesAFileThatRegisteringWouldRefuse() throws IOException {
    assertThat(sluice("register").status()).isZero();
    String file =
        write(
            "schemas/orders/3.yaml",
            "{x-sluice: {compatibility: backward}, properties: {n: {type: string}}}");

    Result diff = sluice("diff", file, "--check", "--json");
    Result register = sluice("register");

    JsonNode result = Documents.parse(diff.out());
    assertThat(diff.status()).isEqualTo(3);
    assertThat(result.get("from").asText()).isEqualTo("2");
    assertThat(result.at("/changes/0/breaks_producers").booleanValue()).isTrue();
    assertThat(result.at("/new_columns/0/column").asText()).isEqualTo("n__string");
    assertThat(register.status()).isEqualTo(2);
    assertThat(register.err()).contains("orders/3.yaml", "/n: was number, now string");
  }

  @Test
  void aFileOutsideTheFolderNeedsItsSubject() throws IOException {
    String file = write("next.json", "{\"required\": [\"n\"], \"$ref\": \"sluice:orders@2\"}");

    assertThat(sluice("diff", "orders", file).out()).contains("from version 2", "now required");
    assertThat(sluice("diff", file).err()).contains("give SUBJECT");
    assertThat(sluice("diff", "order", file).err()).contains("did you mean 'orders'?");
    assertThat(sluice("diff", "orders", "7").err()).contains("no version 7");
  }

  @Test
  void drawsTheSubjects() throws IOException {
    write(
        "schemas/refunds/1.yaml",
        "properties: {order: {type: integer, x-sluice: {references: 'orders#/n'}}}");

    assertThat(sluice("erd").out())
        .startsWith("erDiagram\n    orders {")
        .contains("long order FK", "refunds }o--o| orders : \"order\"");
    assertThat(sluice("erd", "refunds").out()).doesNotContain("orders {");
  }

  private String write(String path, String text) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  private Result sluice(String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments =
        Stream.concat(Stream.of("-c", folder.toString(), "schema"), Stream.of(words))
            .toArray(String[]::new);
    int status = Main.run(arguments, new PrintWriter(out, true), new PrintWriter(err, true));
    return new Result(status, out.toString(), err.toString());
  }
}
