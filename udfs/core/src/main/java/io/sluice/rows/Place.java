package io.sluice.rows;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a column stands among a batch's leaves, with its levels in Parquet's three-level layout.
 *
 * @param definition the level at which the value is present; one less means null
 * @param repetition the number of lists and maps around the value
 * @param firstLeaf the first of the leaves below, which are numbered depth first
 * @param children a struct's columns, a list's element, or a map's key and value
 */
public record Place(
    ColumnType type,
    int definition,
    int repetition,
    int firstLeaf,
    int endLeaf,
    List<Place> children) {

  /** The place of a whole row. */
  public static Place of(List<Column> columns) {
    return of(new Struct(columns), 0, 0, 0);
  }

  private static Place of(ColumnType type, int definition, int repetition, int first) {
    List<Place> children = new ArrayList<>();
    if (type instanceof Struct struct) {
      int next = first;
      for (Column column : struct.columns()) {
        Place child = of(column.type(), definition + 1, repetition, next);
        children.add(child);
        next = child.endLeaf;
      }
    } else if (type instanceof ListOf list) {
      children.add(of(list.element(), definition + 2, repetition + 1, first));
    } else if (type instanceof MapOf map) {
      // A key is required, so it adds no level of its own.
      children.add(of(Scalar.STRING, definition + 1, repetition + 1, first));
      children.add(of(map.value(), definition + 2, repetition + 1, first + 1));
    }
    int end = children.isEmpty() ? first + 1 : children.get(children.size() - 1).endLeaf;
    return new Place(type, definition, repetition, first, end, List.copyOf(children));
  }

  /** The places of the scalars at or below this one, in leaf order. */
  public List<Place> leaves() {
    return children.isEmpty()
        ? List.of(this)
        : children.stream().flatMap(child -> child.leaves().stream()).toList();
  }
}
