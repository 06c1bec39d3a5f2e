package io.sluice.columns;

import io.sluice.schema.Pointers;
import java.util.ArrayList;
import java.util.List;

/** Lists columns at every depth, each with the field that fills it. */
public final class Fields {
  private Fields() {}

  /**
   * A column at any depth.
   *
   * @param path the names from the table down, joined by dots
   * @param pointer its field, with {@code *} for each element of a list or value of a map
   * @param older whether it is, or is within, a column that an earlier version made
   */
  public record Entry(String path, String pointer, Column column, boolean older) {}

  /** Each column, followed by its members. */
  public static List<Entry> of(List<Column> columns) {
    List<Entry> entries = new ArrayList<>();
    add(columns, "", "", false, entries);
    return entries;
  }

  /** The pointer to a column's field, or for a list or map to its innermost element. */
  static String innermostPointer(Column column, String parent) {
    String pointer = pointer(column, parent);
    for (ColumnType type = ColumnTypes.element(column.type());
        type != null;
        type = ColumnTypes.element(type)) {
      pointer = Pointers.append(pointer, Pointers.EACH);
    }
    return pointer;
  }

  private static String pointer(Column column, String parent) {
    return column.field() == null ? parent : Pointers.append(parent, column.field());
  }

  private static void add(
      List<Column> columns,
      String prefix,
      String parent,
      boolean withinOlder,
      List<Entry> entries) {
    for (Column column : columns) {
      String path = prefix + column.name();
      boolean older = withinOlder || column.older();
      entries.add(new Entry(path, pointer(column, parent), column, older));
      add(
          ColumnTypes.members(column.type()),
          path + ".",
          innermostPointer(column, parent),
          older,
          entries);
    }
  }
}
