package io.sluice.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.catalog.FileNames;
import io.sluice.cli.Sluice;
import io.sluice.lake.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.parquet.Parquet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowCountTest {
  @TempDir Path folder;

  @Test
  void onlyACountOfAllRowsIsTakenFromTheManifests() throws IOException {
    Evolving.load(folder);
    try (Lake lake = Lake.open(folder + "/lake", Map.of())) {
      Table table = lake.find(TableIdentifier.of("events", "things"));
      DataFile file = table.currentSnapshot().addedDataFiles(table.io()).iterator().next();
      Path away = Files.move(Path.of(file.location()), folder.resolve("away"));
      assertThat(counts("SELECT COUNT(*) AS n FROM things")).isEqualTo("5");
      Files.move(away, Path.of(file.location()));

      assertThat(
              counts(
                  """
                  SELECT COUNT(*) AS n FROM things WHERE id * 2 > 4;
                  SELECT COUNT(*) FILTER (WHERE id = 1) AS n FROM things;
                  SELECT COUNT(NULLIF(id, 1)) AS n FROM things;
                  SELECT COUNT(*) AS n FROM (SELECT id FROM things LIMIT 2)
                  """))
          .isEqualTo("3 1 4 2");

      PositionDeleteWriter<Object> deletes =
          Parquet.writeDeletes(FileNames.newOutput(table, table.spec(), file.partition()))
              .withSpec(table.spec())
              .withPartition(file.partition())
              .buildPositionWriter();
      try (deletes) {
        deletes.write(PositionDelete.create().set(file.location(), 0));
      }
      table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
      assertThat(counts("SELECT COUNT(*) AS n FROM things")).isEqualTo("4");
    }
  }

  private String counts(String script) {
    return String.join(
        " ",
        Sluice.run("sql", "-c", folder, "--json", script).exits(0).json().stream()
            .map(row -> row.get("n").asText())
            .toList());
  }
}
