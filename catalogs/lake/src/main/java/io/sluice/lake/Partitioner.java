package io.sluice.lake;

import io.sluice.catalog.PartitionTerm;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.parquet.RowIndex;
import io.sluice.rows.Leaf;
import io.sluice.rows.Place;
import io.sluice.rows.RowBatch;
import io.sluice.rows.RowReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the partitions of one destination's rows: a value for each of its terms. */
final class Partitioner {
  /** Null for a column that the table has and these rows lack. */
  private final List<@Nullable Field> fields = new ArrayList<>();

  private record Field(int leaf, UnaryOperator<Object> transform) {}

  Partitioner(RowBatch like) {
    for (PartitionTerm term : PartitionTerm.of(like.destination())) {
      Place place = find(like.root(), term.column());
      fields.add(place == null ? null : new Field(place.firstLeaf(), term.bind(place.type())));
    }
  }

  /** The partition of all of a batch's rows, if that is plain to see; else null. */
  @Nullable List<@Nullable Object> common(RowBatch batch) {
    List<@Nullable Object> partition = new ArrayList<>(fields.size());
    for (Field field : fields) {
      if (field != null && !RowIndex.isConstant(batch.leaf(field.leaf))) {
        return null;
      }
      partition.add(values(batch, field, 1)[0]);
    }
    return partition;
  }

  /** Each partition's rows, in ascending order. */
  Map<List<@Nullable Object>, IntStream.Builder> split(RowBatch batch) {
    List<@Nullable Object[]> columns =
        fields.stream().map(field -> values(batch, field, batch.rows())).toList();
    Map<List<@Nullable Object>, IntStream.Builder> partitions = new LinkedHashMap<>();
    IntStream.Builder rows = null;
    for (int row = 0; row < batch.rows(); row++) {
      if (rows == null || differsFromPrevious(columns, row)) {
        List<@Nullable Object> partition = new ArrayList<>(columns.size());
        for (@Nullable Object[] column : columns) {
          partition.add(column[row]);
        }
        rows = partitions.computeIfAbsent(partition, key -> IntStream.builder());
      }
      rows.add(row);
    }
    return partitions;
  }

  private static boolean differsFromPrevious(List<@Nullable Object[]> columns, int row) {
    for (@Nullable Object[] column : columns) {
      if (!Objects.equals(column[row], column[row - 1])) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Object[] values(RowBatch batch, @Nullable Field field, int rows) {
    @Nullable Object[] values = new Object[rows];
    if (field == null) {
      return values;
    }
    Leaf leaf = batch.leaf(field.leaf);
    ByteBuffer in = ByteBuffer.wrap(leaf.values()).order(ByteOrder.LITTLE_ENDIAN);
    int distinct = rows > 1 && RowIndex.isConstant(leaf) ? 1 : rows;
    for (int row = 0; row < distinct; row++) {
      if (leaf.definitions()[row] == leaf.place().definition()) {
        values[row] = field.transform.apply(next(in, leaf.place().type()));
      }
    }
    Arrays.fill(values, distinct, rows, values[0]);
    return values;
  }

  /** Reads a value in Iceberg's internal form, in which times are plain numbers. */
  private static Object next(ByteBuffer in, ColumnType type) {
    if (type == Scalar.DATE) {
      return in.getInt();
    }
    return RowReader.scalar(type == Scalar.TIMESTAMP ? Scalar.LONG : type, in);
  }

  private static @Nullable Place find(Place place, String path) {
    if (place.type() instanceof Struct struct) {
      for (int i = 0; i < struct.columns().size(); i++) {
        String name = struct.columns().get(i).name();
        if (path.equals(name)) {
          return place.children().get(i);
        }
        if (path.startsWith(name + ".")) {
          return find(place.children().get(i), path.substring(name.length() + 1));
        }
      }
    }
    return null;
  }
}
