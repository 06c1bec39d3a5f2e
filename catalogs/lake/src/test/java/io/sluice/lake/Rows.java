package io.sluice.lake;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Struct;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;

/** Reads tables with Iceberg's own reader. */
final class Rows {
  private Rows() {}

  static Table table(Lake lake, String name) {
    return lake.catalog().loadTable(TableIdentifier.parse(name));
  }

  static List<Record> of(Lake lake, String name) {
    return list(IcebergGenerics.read(table(lake, name)).build());
  }

  static List<Object> column(Lake lake, String name, String column) {
    return of(lake, name).stream().map(row -> row.getField(column)).toList();
  }

  static List<DataFile> files(Table table) {
    return list(table.newScan().includeColumnStats().planFiles()).stream()
        .map(FileScanTask::file)
        .toList();
  }

  /** A row in the forms that a RowBatch takes, but with bytes in a ByteBuffer. */
  static List<Object> values(Record row, List<Column> columns) {
    List<Object> values = new ArrayList<>();
    columns.forEach(column -> values.add(value(row.getField(column.name()), column.type())));
    return values;
  }

  /** Wraps byte arrays at every depth, so that values can be compared. */
  static Object comparable(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Rows::comparable).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, item) -> copy.put(key, comparable(item)));
      return copy;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  static <T> List<T> list(CloseableIterable<T> items) {
    try (items) {
      List<T> list = new ArrayList<>();
      items.forEach(list::add);
      return list;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object value(Object value, ColumnType type) {
    if (value == null) {
      return null;
    }
    if (type instanceof Struct struct) {
      return values((Record) value, struct.columns());
    }
    if (type instanceof ListOf list) {
      return ((List<?>) value).stream().map(item -> value(item, list.element())).toList();
    }
    if (type instanceof MapOf map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((key, item) -> entries.put(key, value(item, map.value())));
      return entries;
    }
    return value instanceof OffsetDateTime time ? time.toInstant() : value;
  }
}
