package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.lake.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the manual's three incidents, and looks for the output that it shows. */
class IncidentsTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
  private static final List<String> TABLES = List.of("ads", "orders", "members");

  @TempDir Path folder;

  @Test
  void goAsTheManualSaysAndSpareEarlierQueries() throws Exception {
    Sluice.copy(Sluice.ROOT.resolve("examples/incidents"), folder);
    List<String> blocks =
        BLOCK
            .matcher(Files.readString(Sluice.ROOT.resolve("docs/sideline.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks).hasSize(4);
    play(blocks.get(0));

    for (int incident = 0; incident < TABLES.size(); incident++) {
      try (Lake lake = Lake.open(folder.resolve("lake").toString(), Map.of())) {
        Table table = lake.catalog().loadTable(TableIdentifier.of("events", TABLES.get(incident)));
        List<NestedField> columns = table.schema().columns();
        List<String> before = select(table, columns);

        play(blocks.get(incident + 1));

        table.refresh();
        assertThat(table.schema().columns()).containsAll(columns);
        assertThat(select(table, columns)).containsAll(before).hasSize(before.size() + 3);
      }
    }
  }

  private static List<String> select(Table table, List<NestedField> columns) throws IOException {
    List<String> names = columns.stream().map(NestedField::name).toList();
    List<String> rows = new ArrayList<>();
    try (CloseableIterable<Record> scan = IcebergGenerics.read(table).select(names).build()) {
      scan.forEach(row -> rows.add(names.stream().map(row::getField).toList().toString()));
    }
    return rows;
  }

  private void play(String block) throws IOException, InterruptedException {
    String output = "";
    for (String line : block.lines().toList()) {
      if (line.startsWith("$ sluice ")) {
        Stream<Object> words =
            Stream.of(line.split(" "))
                .skip(2)
                .map(word -> word.contains("/") ? folder.resolve(word) : word);
        Sluice done = Sluice.run(Stream.concat(words, Stream.of("-c", folder)).toArray()).exits(0);
        output = done.out() + done.err();
      } else if (line.startsWith("$ ")) {
        Process shell =
            new ProcessBuilder("sh", "-c", line.substring(2)).directory(folder.toFile()).start();
        assertThat(shell.waitFor()).as(line).isZero();
      } else {
        assertThat(output).contains(line);
      }
    }
  }
}
