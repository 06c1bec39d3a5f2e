package io.sluice.status;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;

/**
 * Reads some columns of a table with Iceberg's own reader, which shares no code with our writer.
 */
final class Scans {
  private Scans() {}

  static void forEach(Table table, Expression filter, Consumer<Record> action, String... columns)
      throws IOException {
    try (CloseableIterable<Record> rows =
        IcebergGenerics.read(table).where(filter).select(columns).build()) {
      rows.forEach(action);
    }
  }

  /** 0 for null. */
  static long number(Record row, String column) {
    return row.getField(column) instanceof Long number ? number : 0;
  }

  /** Empty for null. */
  static String text(Record row, String column) {
    return row.getField(column) instanceof String text ? text : "";
  }
}
