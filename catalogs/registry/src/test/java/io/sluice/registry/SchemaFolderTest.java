package io.sluice.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaFolderTest {
  @TempDir Path folder;

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }

  private List<String> read(String pattern, String field) {
    return new SchemaFolder(folder.toString(), pattern, field, null)
        .read(Limits.DEFAULT).stream()
            .map(schema -> schema.path() + " " + schema.subject() + " " + schema.version())
            .toList();
  }

  @Test
  void namesSchemasByTheirPathsAndPassesOverOtherFiles() throws IOException {
    write("com.acme/orders/v2.YML", "type: object");
    write("com.acme/orders/1.json", "\uFEFF{}");
    write("common.yaml", "type: string");
    write("README.md", "# Schemas");
    write("com.acme/orders/._1.json", "not JSON");
    write(".git/1.json", "not JSON");
    Files.createSymbolicLink(folder.resolve("loop"), folder);

    assertThat(read("{subject}/{version}", null))
        .containsExactly(
            "com.acme/orders/1.json com.acme/orders 1",
            "com.acme/orders/v2.YML com.acme/orders v2",
            "common.yaml null null");
  }

  @Test
  void namesSchemasByAField() throws IOException {
    write("a.json", "{\"$id\": \"/orders/1.2.0\"}");
    write("b.json", "true");

    assertThat(read("/{subject}/{version}", "/$id"))
        .containsExactly("a.json orders 1.2.0", "b.json null null");
  }

  @Test
  void aPatternNeedNotHaveAVersion() throws IOException {
    write("push.schema.json", "{}");

    assertThat(read("{subject}.schema", null)).containsExactly("push.schema.json push null");
  }

  @Test
  void namesTheFileAndThePlaceOfAMistake() throws IOException {
    write("orders/1.json", "{\n  \"type\": }");

    assertThatThrownBy(() -> read("{subject}/{version}", null))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("orders/1.json", "line 2");
  }
}
