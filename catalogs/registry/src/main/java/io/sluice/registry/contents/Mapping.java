package io.sluice.registry.contents;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column at any depth, and the field that fills it.
 *
 * @param field a JSON Pointer, with {@code *} for each element of an array or map
 * @param column the names from the table down, joined by dots
 * @param older whether the column is an earlier version's, filled only where the value casts
 */
public record Mapping(String field, String column, String type, boolean older) {
  /** These columns and all those within them, each before its own. */
  public static List<Mapping> of(List<Column> columns) {
    List<Mapping> all = new ArrayList<>();
    add(new Struct(columns), new Mapping("", "", "", false), all);
    return all;
  }

  /** Those of {@code columns} that a table with {@code existing} lacks. */
  public static List<Mapping> added(List<Column> existing, List<Column> columns) {
    Set<String> known = of(existing).stream().map(Mapping::column).collect(Collectors.toSet());
    return of(columns).stream().filter(mapping -> !known.contains(mapping.column())).toList();
  }

  private static void add(ColumnType type, Mapping parent, List<Mapping> all) {
    if (type instanceof Struct struct) {
      for (Column column : struct.columns()) {
        Mapping mapping = parent.child(column);
        all.add(mapping);
        add(column.type(), mapping, all);
      }
    } else if (type instanceof ListOf list) {
      add(list.element(), parent.elements(), all);
    } else if (type instanceof MapOf map) {
      add(map.value(), parent.elements(), all);
    }
  }

  private Mapping child(Column child) {
    String key = child.field();
    return new Mapping(
        key == null ? field : field + "/" + key.replace("~", "~0").replace("/", "~1"),
        column.isEmpty() ? child.name() : column + "." + child.name(),
        name(child.type()),
        older || child.older());
  }

  private Mapping elements() {
    return new Mapping(field + "/*", column, type, older);
  }

  private static String name(ColumnType type) {
    if (type instanceof ListOf list) {
      return "list<" + name(list.element()) + ">";
    }
    if (type instanceof MapOf map) {
      return "map<string, " + name(map.value()) + ">";
    }
    if (type instanceof Decimal decimal) {
      return "decimal(%d,%d)".formatted(Decimal.PRECISION, decimal.scale());
    }
    if (type instanceof Scalar scalar) {
      return scalar == Scalar.TIMESTAMP ? "timestamptz" : scalar.name().toLowerCase(Locale.ROOT);
    }
    return "struct";
  }
}
