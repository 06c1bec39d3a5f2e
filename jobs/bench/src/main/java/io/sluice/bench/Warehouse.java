package io.sluice.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.flink.CatalogLoader;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** The Iceberg catalog of one run: JDBC on SQLite, where Sluice keeps its own by default. */
final class Warehouse {
  static final TableIdentifier ORDERS = TableIdentifier.of("events", "orders");
  static final String CONSISTENT = "schema_consistent";

  private Warehouse() {}

  static Path lake(Path run) {
    return run.resolve("lake");
  }

  static CatalogLoader loader(Path run) {
    Map<String, String> properties =
        Map.of(
            "uri", "jdbc:sqlite:" + lake(run).resolve("catalog.db"),
            "warehouse", lake(run).toString(),
            "jdbc.schema-version", "V1",
            "jdbc.journal_mode", "WAL",
            "jdbc.busy_timeout", "30000");
    return CatalogLoader.custom(
        "lake", properties, new Configuration(), JdbcCatalog.class.getName());
  }

  /** All rows, as the table's metadata counts them. */
  static long rows(Table table) {
    Snapshot now = table.currentSnapshot();
    return now == null ? 0 : Long.parseLong(now.summary().getOrDefault("total-records", "0"));
  }

  /** What was committed as valid. A row that a job flagged or dropped does not count. */
  static Written committed(Path run) throws IOException {
    long rows = 0;
    long bytes = 0;
    try (JdbcCatalog catalog = (JdbcCatalog) loader(run).loadCatalog();
        CloseableIterable<FileScanTask> files =
            catalog
                .loadTable(ORDERS)
                .newScan()
                .filter(Expressions.equal(CONSISTENT, true))
                .planFiles()) {
      for (FileScanTask task : files) {
        rows += task.file().recordCount();
        bytes += task.file().fileSizeInBytes();
      }
    }
    return new Written(rows, bytes);
  }
}
