package io.sluice.rebuild;

import static io.sluice.rebuild.Trees.NODES;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.columns.SystemColumns;
import io.sluice.rows.RowBatch;
import io.sluice.schema.Pointers;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a stored row's event back as JSON text: as it was sent, up to the order of keys and the
 * spelling of numbers and times.
 *
 * <p>A row is a value for each of its revision's columns and then for each system column, in the
 * forms that {@link RowBatch#add} takes.
 */
public final class Rebuilder {
  private final List<Column> columns;

  /** For the rows of the revision with these columns; none for rows that no revision judged. */
  public Rebuilder(List<Column> columns) {
    this.columns = columns;
  }

  /** The part of the event that was judged. */
  public String payload(List<? extends @Nullable Object> row) {
    return sent(row).toString();
  }

  /**
   * The whole event.
   *
   * @param payload the JSON Pointer that its source's {@code identify} gives; empty if none
   */
  public String event(List<? extends @Nullable Object> row, String payload) {
    JsonNode sent = sent(row);
    JsonNode envelope = json(system(row, SystemColumns.ENVELOPE), Scalar.JSON);
    return Trees.update(envelope, Pointers.keys(payload), hidden -> Trees.merge(sent, hidden))
        .toString();
  }

  private JsonNode sent(List<? extends @Nullable Object> row) {
    JsonNode extra = json(system(row, SystemColumns.EXTRA), Scalar.JSON);
    JsonNode event = columns.isEmpty() ? extra : Trees.merge(stored(row), extra);
    for (Object path : entries(row, SystemColumns.NULLS)) {
      event = Trees.update(event, Pointers.keys((String) path), absent -> NODES.nullNode());
    }
    // A string that held JSON can have changes within it, so the outermost comes last.
    List<Original> originals =
        entries(row, SystemColumns.CHANGES).stream()
            .map(change -> Original.of((List<?>) change))
            .sorted(Comparator.comparing(original -> -original.path.size()))
            .toList();
    for (Original original : originals) {
      event = Trees.update(event, original.path, changed -> Trees.parse(original.json));
    }
    return event;
  }

  private record Original(List<String> path, String json) {
    static Original of(List<?> change) {
      return new Original(Pointers.keys((String) change.get(0)), (String) change.get(1));
    }
  }

  /** What the subject's own columns hold. Older siblings only repeat it. */
  private JsonNode stored(List<? extends @Nullable Object> row) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (column.field() == null && !column.older()) {
        return json(row.get(i), column.type());
      }
    }
    return object(row, columns);
  }

  private @Nullable Object system(List<? extends @Nullable Object> row, Column column) {
    return row.get(columns.size() + SystemColumns.ALL.indexOf(column));
  }

  private List<?> entries(List<? extends @Nullable Object> row, Column column) {
    return system(row, column) instanceof List<?> entries ? entries : List.of();
  }

  private static JsonNode json(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return NODES.nullNode();
    }
    if (type instanceof Struct struct) {
      return object((List<?>) value, struct.columns());
    }
    if (type instanceof ListOf list) {
      ArrayNode array = NODES.arrayNode();
      ((List<?>) value).forEach(element -> array.add(json(element, list.element())));
      return array;
    }
    if (type instanceof MapOf map) {
      ObjectNode object = NODES.objectNode();
      ((Map<?, ?>) value).forEach((key, item) -> object.set((String) key, json(item, map.value())));
      return object;
    }
    if (!(type instanceof Scalar scalar)) {
      return Trees.number(((BigDecimal) value).toPlainString());
    }
    return switch (scalar) {
      case BOOLEAN -> NODES.booleanNode((Boolean) value);
      case LONG -> NODES.numberNode((Long) value);
      // Before Java 19, Double.toString does not always give the shortest digits.
      case DOUBLE -> Trees.number(NumberOutput.toString((Double) value, true));
      case JSON -> Trees.parse((String) value);
      case STRING, TIMESTAMP, DATE -> NODES.textNode(value.toString());
      case BINARY -> NODES.binaryNode((byte[]) value);
    };
  }

  private static JsonNode object(List<? extends @Nullable Object> values, List<Column> columns) {
    ObjectNode object = NODES.objectNode();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (values.get(i) != null && column.field() != null && !column.older()) {
        object.set(column.field(), json(values.get(i), column.type()));
      }
    }
    return object;
  }
}
