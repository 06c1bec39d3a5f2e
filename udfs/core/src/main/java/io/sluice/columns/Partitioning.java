package io.sluice.columns;

import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.errors.Refusal;
import io.sluice.schema.Pointers;
import io.sluice.settings.PartitionField;
import io.sluice.settings.PartitionField.Transform;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds {@code partition_by} to a revision's columns. */
public final class Partitioning {
  private static final Set<Transform> BY_TIME = EnumSet.range(Transform.YEAR, Transform.HOUR);
  private static final Set<String> ALWAYS =
      Set.of(SystemColumns.VERSION.name(), SystemColumns.CONSISTENT.name());

  private Partitioning() {}

  /** Whether a field's name or pointer, or a column's path, leads to a column. */
  public static boolean finds(String source, List<Column> columns) {
    return !find(source, columns).isEmpty();
  }

  /** The entries whose sources are among the columns, with column paths for their sources. */
  public static List<String> resolve(List<PartitionField> fields, List<Column> columns) {
    Map<String, PartitionField> byPurpose = new LinkedHashMap<>();
    for (PartitionField field : fields) {
      List<Column> way = find(field.source(), columns);
      if (way.isEmpty()) {
        continue;
      }
      check(field, way);
      String path = String.join(".", way.stream().map(Column::name).toList());
      PartitionField resolved = new PartitionField(field.transform(), path, field.width());
      String purpose =
          (BY_TIME.contains(field.transform()) ? "time" : field.transform()) + " " + path;
      PartitionField rival = byPurpose.put(purpose, resolved);
      if (rival != null && !rival.equals(resolved)) {
        throw new Refusal("%s and %s overlap: keep one of them".formatted(rival, resolved));
      }
    }
    return byPurpose.values().stream()
        .map(PartitionField::toString)
        .filter(field -> !ALWAYS.contains(field))
        .toList();
  }

  private static void check(PartitionField field, List<Column> way) {
    if (way.stream().anyMatch(column -> ColumnTypes.element(column.type()) != null)) {
      throw new Refusal(
          field + ": a list or map has no one value for a row: choose a field outside it");
    }
    ColumnType type = way.get(way.size() - 1).type();
    boolean time = type == Scalar.TIMESTAMP || type == Scalar.DATE;
    boolean exact = type == Scalar.LONG || type == Scalar.STRING || type instanceof Decimal;
    String needed =
        switch (field.transform()) {
          case IDENTITY -> type instanceof Struct || type == Scalar.JSON ? "a scalar" : "";
          case YEAR, MONTH, DAY -> time ? "" : "a string with the format date-time or date";
          case HOUR -> type == Scalar.TIMESTAMP ? "" : "a string with the format date-time";
          case BUCKET -> time || exact ? "" : "an integer, a decimal, a string or a time";
          case TRUNCATE -> exact ? "" : "an integer, a decimal or a string";
        };
    if (!needed.isEmpty()) {
      throw new Refusal(
          "%s needs %s, but the column is %s".formatted(field, needed, ColumnTypes.describe(type)));
    }
  }

  /** The columns from the table down to the source; empty if there is none. */
  private static List<Column> find(String source, List<Column> columns) {
    List<Column> all = SystemColumns.after(columns);
    List<Column> whole = follow(List.of(source), all);
    if (!whole.isEmpty()) {
      return whole;
    }
    return follow(
        source.startsWith("/") ? Pointers.keys(source) : List.of(source.split("\\.", -1)), all);
  }

  private static List<Column> follow(List<String> steps, List<Column> top) {
    List<Column> way = new ArrayList<>();
    List<Column> level = top;
    for (String step : steps) {
      Optional<Column> found = member(level, step);
      if (found.isEmpty()) {
        return List.of();
      }
      way.add(found.get());
      level = ColumnTypes.members(found.get().type());
    }
    return way;
  }

  private static Optional<Column> member(List<Column> level, String step) {
    return level.stream()
        .filter(column -> !column.older() && step.equals(column.field()))
        .findFirst()
        .or(
            () ->
                level.stream().filter(column -> step.equalsIgnoreCase(column.name())).findFirst());
  }
}
