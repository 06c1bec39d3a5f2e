package io.sluice.lake;

import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Random columns, and values that lead each of them into another corner of the encodings. */
final class RandomRows {
  private static final List<String> NAMES =
      List.of("a", "b", "1st", "_1st", "größe", "element", "value", "key", "list", "名前", "𝒳");
  private static final List<Scalar> SCALARS = List.of(Scalar.values());
  private static final int[] CODE_POINTS = {0, 'a', 'b', 'z', 0x7F, 'é', 0xFFFD, 0x10FFFF};
  private static final List<Double> DOUBLES =
      List.of(0.0, -0.0, Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE);

  private final Random random;
  private final int rows;

  RandomRows(Random random, int rows) {
    this.random = random;
    this.rows = rows;
  }

  List<Column> columns(int depth) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return names.subList(0, 1 + random.nextInt(depth == 0 ? 9 : 3)).stream()
        .map(name -> Loads.column(name, type(depth + 1)))
        .toList();
  }

  /** Gives a value for each column, from the number of the row. */
  IntFunction<List<Object>> values(List<Column> columns) {
    List<IntFunction<Object>> fields = columns.stream().map(c -> nullable(c.type())).toList();
    return row -> fields.stream().map(field -> field.apply(row)).toList();
  }

  private ColumnType type(int depth) {
    return switch (random.nextInt(depth > 3 ? 7 : 12)) {
      case 0 -> new Decimal(random.nextInt(10));
      case 7, 8 -> new Struct(columns(depth));
      case 9, 10 -> new ListOf(type(depth + 1));
      case 11 -> new MapOf(type(depth + 1));
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  /** Null never, seldom, mostly or always, and perhaps otherwise from some row on. */
  private IntFunction<Object> nullable(ColumnType type) {
    double[] chances = {0, 0, 0, 0.01, 0.3, 0.999, 1};
    double early = chances[random.nextInt(chances.length)];
    double late = random.nextBoolean() ? early : chances[random.nextInt(chances.length)];
    int turn = random.nextInt(rows);
    IntFunction<Object> present = present(type);
    return row -> random.nextDouble() < (row < turn ? early : late) ? null : present.apply(row);
  }

  private IntFunction<Object> present(ColumnType type) {
    if (type instanceof Struct struct) {
      return values(struct.columns())::apply;
    }
    int sizes = 1 + random.nextInt(4);
    if (type instanceof ListOf list) {
      IntFunction<Object> element = nullable(list.element());
      return row ->
          IntStream.range(0, random.nextInt(sizes)).mapToObj(i -> element.apply(row)).toList();
    }
    if (type instanceof MapOf map) {
      IntFunction<Object> value = nullable(map.value());
      return row -> {
        Map<String, Object> entries = new LinkedHashMap<>();
        for (int i = random.nextInt(sizes); i > 0; i--) {
          entries.put(text(random), value.apply(row));
        }
        return entries;
      };
    }
    int[] varieties = {1, 2, 9, 300, 5000, Integer.MAX_VALUE};
    int early = varieties[random.nextInt(varieties.length)];
    int late = varieties[random.nextInt(varieties.length)];
    int run = random.nextBoolean() ? 1 : 1 + random.nextInt(70);
    long salt = random.nextLong();
    return row -> {
      int variety = row < rows / 2 ? early : late;
      long pick = run == 1 ? random.nextInt(variety) : row / run % variety;
      return scalar(type, new Random(salt + pick * 0x9E3779B97F4A7C15L));
    };
  }

  private static Object scalar(ColumnType type, Random random) {
    if (type instanceof Decimal decimal) {
      BigInteger digits = new BigInteger(random.nextInt(127), random);
      return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
    }
    return switch ((Scalar) type) {
      case BOOLEAN -> random.nextBoolean();
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE ->
          random.nextInt(9) == 0
              ? DOUBLES.get(random.nextInt(DOUBLES.size()))
              : (Object) (random.nextGaussian() * 1000);
      case STRING, JSON -> text(random);
      case TIMESTAMP -> Instant.EPOCH.plus(random.nextLong() >> 11, ChronoUnit.MICROS);
      case DATE -> LocalDate.ofEpochDay(random.nextInt() >> 13);
      case BINARY -> {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        yield bytes;
      }
    };
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "https://");
    for (int i = random.nextInt(random.nextInt(50) == 0 ? 600 : 10); i > 0; i--) {
      text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
    }
    return text.toString();
  }
}
