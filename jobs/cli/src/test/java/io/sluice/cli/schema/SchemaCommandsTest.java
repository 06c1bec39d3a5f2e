package io.sluice.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Sluice;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import io.sluice.pipeline.PipelineFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCommandsTest {
  private static final String FIRST =
      "properties: {order id: {type: integer}, lines: {items: {properties: {sku: {type: string}}}}}";
  private static final String SECOND = "properties: {order id: {type: string}}";

  @TempDir Path folder;

  @BeforeEach
  void writePipeline() throws IOException {
    write("sluice.yaml", "name: shop\nschemas: {path: schemas}\nsources: []");
    write("schemas/orders/1.yaml", FIRST);
  }

  private Path write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.writeString(folder.resolve(path), text);
  }

  private Sluice schema(Object... arguments) {
    return Sluice.run(
        Stream.concat(Stream.of("-c", folder, "schema"), Stream.of(arguments)).toArray());
  }

  private Lake lake() {
    Pipeline pipeline = PipelineFile.load(folder.resolve("sluice.yaml")).pipeline();
    return Lake.open(pipeline.lake(), pipeline.catalog());
  }

  @Test
  void registersTheFolderOnceAndPublishesItsHistory() throws IOException {
    assertThat(schema("register").exits(0).out()).containsPattern("orders +1 +1 +orders");
    assertThat(schema("register").exits(0).err()).contains("Nothing new");
    write("schemas/orders/2.yaml", SECOND);

    Sluice second = schema("register", "--json").exits(0);

    assertThat(second.json()).map(line -> line.get("version").asText()).containsExactly("2");
    assertThat(second.err()).contains("order_id__string");
    assertThat(schema("list", "--json").json())
        .map(line -> line.get("version").asText() + " " + line.get("latest"))
        .containsExactly("1 false", "2 true");
    try (Lake lake = lake()) {
      Table history = lake.catalog().loadTable(TableIdentifier.of("sluice", "table_metadata"));
      assertThat(IcebergGenerics.read(history).build())
          .map(row -> row.getField("schema_version") + " " + row.getField("is_current"))
          .containsExactlyInAnyOrder("1 false", "2 true");
    }
  }

  @Test
  void registersOneFile() throws IOException {
    Path draft = write("draft.yaml", SECOND);

    assertThat(schema("register", draft).exits(2).err()).contains("give --subject");
    assertThat(schema("register", "--version", 2).exits(2).err()).contains("FILE");
    assertThat(schema("register", folder.resolve("no.json")).exits(2).err())
        .contains("no such file");
    schema("register", folder.resolve("schemas/orders/1.yaml")).exits(0);
    schema("register", draft, "--subject", "orders").exits(0);
    schema("register", draft, "--subject", "refunds", "--version", "3.1").exits(0);

    assertThat(schema("list", "--json").json())
        .map(line -> line.get("subject").asText() + " " + line.get("version").asText())
        .containsExactly("orders 1", "orders 2", "refunds 3.1");
    assertThat(schema("register").exits(0).out()).isEmpty();
  }

  @Test
  void refusalsAndReadsCreateNoLake() throws IOException {
    write("schemas/orders/2.yaml", "$ref: missing.json");

    assertThat(schema("register").exits(2).err()).contains("orders/2.yaml", "missing.json");
    assertThat(schema("list").exits(0).err()).contains("schema register");
    assertThat(schema("show", "orders").exits(2).err()).contains("schema register");
    schema("create-table", "orders").exits(2);
    assertThat(folder.resolve("lake")).doesNotExist();
  }

  @Test
  void showsTheColumnOfEachField() throws IOException {
    write("schemas/orders/2.yaml", SECOND);
    schema("register").exits(0);

    assertThat(schema("show", "orders@1").exits(0).out())
        .startsWith("orders version 1, revision 1, id 1, table events.orders")
        .containsPattern("/order id +order_id +long")
        .containsPattern("/lines/\\*/sku +lines.sku +string");
    assertThat(schema("show", "orders").out())
        .containsPattern("/order id +order_id__string +string")
        .containsPattern("/order id +order_id +long +older");
    JsonNode shown = schema("show", "orders", "v1.0", "--json").json().get(0);
    assertThat(shown.get("path").asText()).isEqualTo("orders/1.yaml");
    assertThat(shown.at("/schema/properties/order id/type").asText()).isEqualTo("integer");
    assertThat(schema("show", "orders", "--resolved").out()).contains("2020-12");
    assertThat(schema("show", "ordres").exits(2).err()).contains("did you mean 'orders'");
  }

  @Test
  void createsATableWithTheColumnsOfAllVersions() throws IOException {
    write("schemas/orders/2.yaml", SECOND);
    schema("register").exits(0);

    schema("create-table", "orders").exits(0);

    assertThat(schema("create-table", "orders", "--json").exits(0).json()).hasSize(1);
    try (Lake lake = lake()) {
      assertThat(
              lake.catalog().loadTable(TableIdentifier.of("events", "orders")).schema().columns())
          .map(column -> column.name())
          .contains("order_id", "lines", "order_id__string", "schema_version");
    }
  }
}
