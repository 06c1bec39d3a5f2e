package io.sluice.columns;

import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the columns of a subject's revisions into those of its table. */
public final class Columns {
  private Columns() {}

  /** The earlier columns, then those that only the later list has, at every depth. */
  public static List<Column> union(List<Column> earlier, List<Column> later) {
    Map<String, Column> byName = new LinkedHashMap<>();
    earlier.forEach(column -> byName.put(column.name(), column));
    later.forEach(column -> byName.merge(column.name(), column, Columns::union));
    return List.copyOf(byName.values());
  }

  private static Column union(Column earlier, Column later) {
    ColumnType type = union(earlier.type(), later.type());
    return new Column(earlier.name(), type, earlier.field(), earlier.older(), earlier.casts());
  }

  private static ColumnType union(ColumnType earlier, ColumnType later) {
    if (earlier instanceof Struct a && later instanceof Struct b) {
      return new Struct(union(a.columns(), b.columns()));
    }
    if (earlier instanceof ListOf a && later instanceof ListOf b) {
      return new ListOf(union(a.element(), b.element()));
    }
    if (earlier instanceof MapOf a && later instanceof MapOf b) {
      return new MapOf(union(a.value(), b.value()));
    }
    return earlier;
  }
}
