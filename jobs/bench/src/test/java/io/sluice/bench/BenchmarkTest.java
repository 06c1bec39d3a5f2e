package io.sluice.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  @TempDir Path folder;

  @Test
  void aSeedFixesTheEvents() throws IOException {
    assertThat(generate("a", 1)).isEqualTo(generate("b", 1)).isNotEqualTo(generate("c", 2));
    assertThat(generate("a", 1).length() / 1000).isBetween(520, 545);
  }

  @Test
  void theStockJobCommitsEveryEventAndReallyValidates() throws Exception {
    Path events = folder.resolve("events");
    Orders.write(events, 1001, 3, 1);
    Path file = events.resolve("orders-0.jsonl");
    String valid = Files.readAllLines(file).get(0);
    Files.write(
        file,
        List.of(
            valid.replace("ART-", "art-"), valid.replace("\"order_id\":\"", "\"order_id\":\"x")),
        APPEND);

    StockJob.main(new String[] {events.toString(), folder.toString()});

    assertThat(Warehouse.committed(folder).rows()).isEqualTo(1001);
  }

  @Test
  void theTableShowsMedianRunsAgainstTheStockJob() {
    Results results = new Results();
    for (double seconds : new double[] {9, 2, 4}) {
      results.add(
          Peer.SLUICE, new Cost(seconds, 2 * seconds, 300 << 20), new Written(8000, 5 << 20));
    }
    results.add(Peer.STOCK, new Cost(10, 19, 900 << 20), new Written(8000, 4 << 20));

    assertThat(results.table().get(3).replace(" ", ""))
        .isEqualTo("|sluice|yes|4.0|2.0-9.0|2,000|8.0|300|5.0|2.50x|1.25x|");
  }

  private String generate(String name, long seed) throws IOException {
    Orders.write(folder.resolve(name), 1000, 1, seed);
    return Files.readString(folder.resolve(name).resolve("orders-0.jsonl"));
  }
}
