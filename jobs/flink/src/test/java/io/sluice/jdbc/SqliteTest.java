package io.sluice.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends TableContract {
  @TempDir Path folder;

  @Override
  String url() {
    return "jdbc:sqlite:" + folder.resolve("shop.db");
  }

  @Override
  Map<String, String> credentials() {
    return Map.of();
  }

  @Test
  void valuesAndKeysKeepTheirOwnTypes() throws SQLException {
    Loads loads = loads("loose", "at");
    sql(
        "CREATE TABLE loose (id PRIMARY KEY, at, v)",
        "INSERT INTO loose VALUES (x'00ff', 0.1 + 0.2, 9007199254740993), (7, 2, 9e999)");

    assertThat(loads.run())
        .containsExactly(
            "{\"id\":\"AP8=\",\"at\":0.30000000000000004,\"v\":9007199254740993}",
            "{\"id\":7,\"at\":2,\"v\":\"Infinity\"}");

    loads.now = loads.now.plus(LAG);
    sql("INSERT INTO loose VALUES (8, 10, NULL)");
    assertThat(loads.run()).containsExactly("{\"id\":8,\"at\":10,\"v\":null}");
  }

  @Test
  void resumesFromAStoredNoteOfVersion1() throws SQLException {
    sql("CREATE TABLE t (id integer PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (3), (4), (5)");
    Loads loads = loads("t", "id");
    loads.note =
        """
        {"version":1,"key":["id"],"floor":{"place":["i1"],"inclusive":false},
         "marks":[{"millis":0,"cursor":["i4"]}],"highest":["i4"],"known":"AAAAAAAAAAMBAAAAAAAAAAQ="}
        """;

    assertThat(loads.run()).containsExactly("{\"id\":2}", "{\"id\":5}");
  }
}
