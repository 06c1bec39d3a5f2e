package io.sluice.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a batch's rows together again, in the forms that {@link RowBatch#add} takes. */
public final class RowReader {
  private final RowBatch batch;
  private final int[] positions;
  private final ByteBuffer[] values;

  public RowReader(RowBatch batch) {
    this.batch = batch;
    this.positions = new int[batch.leafCount()];
    this.values = new ByteBuffer[batch.leafCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = ByteBuffer.wrap(batch.leaf(i).values()).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  /** The next row: a value for each column. */
  public List<@Nullable Object> next() {
    return struct(batch.root());
  }

  private @Nullable Object read(Place place) {
    if (definition(place) < place.definition()) {
      skip(place);
      return null;
    }
    if (place.children().isEmpty()) {
      positions[place.firstLeaf()]++;
      return scalar(place.type(), values[place.firstLeaf()]);
    }
    if (place.type() instanceof Struct) {
      return struct(place);
    }
    List<@Nullable Object> items = new ArrayList<>();
    if (definition(place) == place.definition()) {
      skip(place);
    } else {
      do {
        place.children().forEach(child -> items.add(read(child)));
      } while (continues(place));
    }
    return place.type() instanceof ListOf ? items : pairs(items);
  }

  private List<@Nullable Object> struct(Place place) {
    List<@Nullable Object> fields = new ArrayList<>(place.children().size());
    place.children().forEach(child -> fields.add(read(child)));
    return fields;
  }

  private int definition(Place place) {
    return batch.leaf(place.firstLeaf()).definitions()[positions[place.firstLeaf()]];
  }

  private boolean continues(Place collection) {
    Leaf leaf = batch.leaf(collection.firstLeaf());
    int at = positions[collection.firstLeaf()];
    return at < leaf.entries() && leaf.repetitions()[at] > collection.repetition();
  }

  private void skip(Place place) {
    for (int i = place.firstLeaf(); i < place.endLeaf(); i++) {
      positions[i]++;
    }
  }

  private static Map<String, @Nullable Object> pairs(List<@Nullable Object> keysAndValues) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      map.put((String) keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return map;
  }

  /** The next of a leaf's values, from a little-endian buffer over them. */
  public static Object scalar(ColumnType type, ByteBuffer in) {
    if (type instanceof Decimal decimal) {
      return new BigDecimal(new BigInteger(bytes(in, Leaf.DECIMAL_BYTES)), decimal.scale());
    }
    return switch ((Scalar) type) {
      case BOOLEAN -> in.get() != 0;
      case LONG -> in.getLong();
      case DOUBLE -> in.getDouble();
      case DATE -> LocalDate.ofEpochDay(in.getInt());
      case TIMESTAMP -> Instant.EPOCH.plus(in.getLong(), ChronoUnit.MICROS);
      case STRING, JSON -> new String(bytes(in, in.getInt()), UTF_8);
      case BINARY -> bytes(in, in.getInt());
    };
  }

  private static byte[] bytes(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
