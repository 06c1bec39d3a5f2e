package io.sluice.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.events.Tally;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the columnar writer to Iceberg's own reader, transforms and comparators. */
class WriterPropertyTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("sluice.seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsComeBackAsTheyWentIn(int seed) {
    Random random = new Random(seed * 7919L);
    // Some seeds fill several pages of each column.
    int count = seed % 8 == 0 ? 50_000 : 1 + random.nextInt(600);
    RandomRows generator = new RandomRows(random, count);
    List<Column> own = generator.columns(0);
    Destination destination = Loads.destination("t", own, partitionBy(own, random, count));
    IntFunction<List<Object>> values = generator.values(own);
    List<Object> expected = new ArrayList<>();

    try (Lake lake = Lake.open(folder.toString(), Map.of());
        Writer writer = lake.writer("p", seed % 5 == 1 ? 50_000 : Loads.BUDGET)) {
      RowBatch batch = new RowBatch(destination);
      for (int row = 0; row < count; row++) {
        List<Object> added = Loads.row(values.apply(row), "s", row);
        expected.add(Rows.comparable(added));
        batch.addRow(added);
        if (random.nextInt(100) == 0 || row == count - 1) {
          writer.write(batch);
          batch.clear();
        }
      }
      writer.cover(Loads.origin("s"), Loads.span("s", 0, count), new Tally());
      lake.ledger("p").commit(Delivery.fromBytes(writer.flush().toBytes()));

      List<Record> rows = new ArrayList<>(Rows.of(lake, "events.t"));
      rows.sort(Comparator.comparing(row -> (Long) row.getField("_offset")));
      assertThat(rows).hasSize(count);
      for (int row = 0; row < count; row++) {
        Object actual = Rows.values(rows.get(row), destination.columns());
        assertThat(actual).isEqualTo(expected.get(row));
      }
      Table table = Rows.table(lake, "events.t");
      Rows.files(table).forEach(file -> assertDescribed(table, file));
    }
  }

  private static String[] partitionBy(List<Column> columns, Random random, int rows) {
    List<String> terms = new ArrayList<>();
    for (Column column : columns) {
      boolean hashable =
          column.type() instanceof Decimal
              || List.of(Scalar.LONG, Scalar.STRING, Scalar.TIMESTAMP, Scalar.DATE)
                  .contains(column.type());
      if (terms.size() < 2 && random.nextBoolean()) {
        if (column.type() == Scalar.BOOLEAN || (hashable && rows < 100)) {
          terms.add(column.name());
        } else if (hashable) {
          terms.add("bucket(3, " + column.name() + ")");
        }
      }
    }
    return terms.toArray(String[]::new);
  }

  /** The file's partition, counts and bounds are true of its rows. */
  private static void assertDescribed(Table table, DataFile file) {
    Schema schema = table.schema();
    List<Record> rows =
        Rows.list(
            Parquet.read(table.io().newInputFile(file))
                .project(schema)
                .createReaderFunc(type -> GenericParquetReaders.buildReader(schema, type))
                .build());
    assertThat(file.recordCount()).isEqualTo(rows.size());
    assertThat(file.fileSizeInBytes()).isEqualTo(table.io().newInputFile(file).getLength());
    InternalRecordWrapper internal = new InternalRecordWrapper(schema.asStruct());
    PartitionKey key = new PartitionKey(table.spec(), schema);
    var partitions = Comparators.forType(table.spec().partitionType());
    for (Record row : rows) {
      key.partition(internal.wrap(row));
      assertThat(partitions.compare(key, file.partition())).isZero();
    }
    for (int i = 0; i < schema.columns().size(); i++) {
      NestedField field = schema.columns().get(i);
      int position = i;
      if (field.type().isPrimitiveType() && file.valueCounts().containsKey(field.fieldId())) {
        assertMetrics(
            file,
            field,
            rows.stream()
                .map(row -> internal.wrap(row).get(position, Object.class))
                .filter(Objects::nonNull)
                .toList());
      }
    }
  }

  private static void assertMetrics(DataFile file, NestedField field, List<Object> values) {
    int id = field.fieldId();
    assertThat(file.valueCounts().get(id)).isEqualTo(file.recordCount());
    assertThat(file.nullValueCounts().get(id)).isEqualTo(file.recordCount() - values.size());
    if (values.isEmpty()) {
      assertThat(file.lowerBounds()).doesNotContainKey(id);
      return;
    }
    Comparator<Object> order = Comparators.forType(field.type().asPrimitiveType());
    Object lower = Conversions.fromByteBuffer(field.type(), file.lowerBounds().get(id));
    Object upper = Conversions.fromByteBuffer(field.type(), file.upperBounds().get(id));
    Object min = values.stream().min(order).orElseThrow();
    Object max = values.stream().max(order).orElseThrow();
    assertThat(order.compare(lower, min)).isNotPositive();
    assertThat(upper == null ? 0 : order.compare(upper, max)).isNotNegative();
    if (field.type().typeId() == Type.TypeID.DOUBLE) {
      // Parquet widens a bound of zero to take in both signs.
      assertThat((double) lower).isEqualTo((double) min);
      assertThat((double) upper).isEqualTo((double) max);
    } else if (!List.of(Type.TypeID.STRING, Type.TypeID.BINARY).contains(field.type().typeId())) {
      assertThat(lower).isEqualTo(min);
      assertThat(upper).isEqualTo(max);
    }
  }
}
