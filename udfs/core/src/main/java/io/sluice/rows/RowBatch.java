package io.sluice.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows for one table, held column by column. The judge's batches each hold one schema version and
 * one value of the flag. A batch is cleared and filled again once it has been handed on, so a
 * receiver copies what it keeps.
 */
public final class RowBatch {
  private final Destination destination;
  private final Place root;
  private final Leaf[] leaves;
  private int rows;

  public RowBatch(Destination destination) {
    this.destination = destination;
    this.root = Place.of(destination.columns());
    this.leaves = root.leaves().stream().map(Leaf::new).toArray(Leaf[]::new);
  }

  public Destination destination() {
    return destination;
  }

  public Place root() {
    return root;
  }

  public int rows() {
    return rows;
  }

  public int leafCount() {
    return leaves.length;
  }

  public Leaf leaf(int index) {
    return leaves[index];
  }

  /** Adds a row from one value for each column, in the forms that {@link #add} takes. */
  public void addRow(List<? extends @Nullable Object> values) {
    add(root, 0, values);
    endRow();
  }

  /** Counts a row whose entries have been added to every leaf. */
  public void endRow() {
    rows++;
  }

  /**
   * Adds a Boolean, Long, Double, BigDecimal at the column's scale, String, byte[], Instant or
   * LocalDate; a List for a list or for a struct's values; or a Map.
   */
  public void add(Place place, int repetition, @Nullable Object value) {
    if (value == null) {
      addNulls(place, repetition, place.definition() - 1);
    } else if (place.type() instanceof Struct) {
      List<?> values = (List<?>) value;
      for (int i = 0; i < place.children().size(); i++) {
        add(place.children().get(i), repetition, values.get(i));
      }
    } else if (place.type() instanceof ListOf) {
      addElements(place, repetition, (List<?>) value);
    } else if (place.type() instanceof MapOf) {
      addEntries(place, repetition, (Map<?, ?>) value);
    } else {
      addScalar(leaves[place.firstLeaf()], repetition, value);
    }
  }

  /** Adds an entry with no value to each leaf below a place. */
  public void addNulls(Place place, int repetition, int definition) {
    for (int i = place.firstLeaf(); i < place.endLeaf(); i++) {
      leaves[i].addNull(repetition, definition);
    }
  }

  /** The bytes that the batch's buffers take, whether filled or not. */
  public long capacity() {
    long bytes = 0;
    for (Leaf leaf : leaves) {
      bytes += leaf.capacity();
    }
    return bytes;
  }

  public void clear() {
    rows = 0;
    for (Leaf leaf : leaves) {
      leaf.clear();
    }
  }

  private void addElements(Place list, int repetition, List<?> elements) {
    if (elements.isEmpty()) {
      addNulls(list, repetition, list.definition());
    }
    int level = repetition;
    for (Object element : elements) {
      add(list.children().get(0), level, element);
      level = list.repetition() + 1;
    }
  }

  private void addEntries(Place map, int repetition, Map<?, ?> entries) {
    if (entries.isEmpty()) {
      addNulls(map, repetition, map.definition());
    }
    int level = repetition;
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      add(map.children().get(0), level, entry.getKey());
      add(map.children().get(1), level, entry.getValue());
      level = map.repetition() + 1;
    }
  }

  private static void addScalar(Leaf leaf, int repetition, Object value) {
    if (!(leaf.place().type() instanceof Scalar scalar)) {
      leaf.addDecimal(repetition, ((BigDecimal) value).unscaledValue());
      return;
    }
    switch (scalar) {
      case BOOLEAN -> leaf.addBoolean(repetition, (Boolean) value);
      case LONG -> leaf.addLong(repetition, (Long) value);
      case DOUBLE -> leaf.addLong(repetition, Double.doubleToRawLongBits((Double) value));
      case DATE -> leaf.addInt(repetition, (int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> leaf.addLong(repetition, micros((Instant) value));
      case STRING, JSON, BINARY -> {
        byte[] bytes = value instanceof byte[] raw ? raw : ((String) value).getBytes(UTF_8);
        leaf.addBytes(repetition, bytes, 0, bytes.length);
      }
    }
  }

  /** An instant as a timestamp column holds it. */
  public static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
  }
}
