package io.sluice.registry.contents;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnTypes;
import io.sluice.columns.Fields;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column at any depth and the field that fills it, as users are shown them.
 *
 * @param field a JSON Pointer, with {@code *} for each element of an array or map
 * @param column the names from the table down, joined by dots
 * @param older whether the column is an earlier version's, filled only where the value casts
 */
public record Mapping(String field, String column, String type, boolean older) {
  /** These columns and all those within them, each before its own. */
  public static List<Mapping> of(List<Column> columns) {
    return Fields.of(columns).stream().map(Mapping::of).toList();
  }

  private static Mapping of(Fields.Entry entry) {
    Column column = entry.column();
    return new Mapping(
        entry.pointer(), entry.path(), ColumnTypes.describe(column.type()), column.older());
  }

  /** Those of {@code columns} that a table with {@code existing} lacks. */
  public static List<Mapping> added(List<Column> existing, List<Column> columns) {
    Set<String> known = of(existing).stream().map(Mapping::column).collect(Collectors.toSet());
    return of(columns).stream().filter(mapping -> !known.contains(mapping.column())).toList();
  }
}
