package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.casts.Caster;
import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.json.KeyIndex;
import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Pointers;
import io.sluice.rows.Place;
import io.sluice.settings.CastSettings;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column, a list's element or a map's value, compiled for fitting and writing. */
final class Slot {
  private static final Slot[] CHILDLESS = {};
  private static final int[] NO_INDEXES = {};
  private static final KeyIndex NO_FIELDS = new KeyIndex(List.of());

  /** What a slot holds. */
  enum Shape {
    STRING,
    LONG,
    DOUBLE,
    BOOLEAN,
    TIMESTAMP,
    DATE,
    DECIMAL,
    JSON,
    STRUCT,
    LIST,
    MAP
  }

  final Shape shape;
  final Place place;
  final int leaf;

  /** The {@link Kind#forms} that the slot holds exactly, whatever their value. */
  final int exact;

  /** A decimal's digits after the point; else 0. */
  final int scale;

  /** The key that fills a struct's column; null for an element, a map's value or the event. */
  final @Nullable String field;

  /** The JSON Pointer of the slot's values in UTF-8; null within a list or map. */
  final byte @Nullable [] pointer;

  /** The length of the fields' part of the slot's paths. */
  final int pathLength;

  /** A struct's columns, or the one slot of a list's elements or a map's values. */
  final Slot[] children;

  /** Numbers a struct's fields as their own columns are numbered. */
  final KeyIndex fields;

  /** Which of a struct's columns are older siblings. */
  final int[] older;

  private final Context context;
  private @Nullable Caster caster;

  /** What a slot takes from where it stands. */
  record Context(
      @Nullable String pointer,
      int pathLength,
      CastSettings casts,
      Function<CastSettings, Caster> casters) {
    Context below(Column column) {
      String field = column.field();
      return new Context(
          pointer == null || field == null ? pointer : Pointers.append(pointer, field),
          pathLength + (field == null ? 0 : 1 + field.length()),
          column.casts(),
          casters);
    }

    Context repeated() {
      return new Context(null, pathLength, casts, casters);
    }
  }

  /** A slot for a type, which for a row's own columns is less than the type of its place. */
  Slot(ColumnType type, Place place, @Nullable String field, Context context) {
    this.shape = shapeOf(type);
    this.exact = exactForms(shape);
    this.place = place;
    this.leaf = place.firstLeaf();
    this.scale = type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
    this.field = field;
    this.context = context;
    this.pathLength = context.pathLength;
    this.pointer = context.pointer == null ? null : context.pointer.getBytes(UTF_8);
    if (type instanceof ColumnType.Struct struct) {
      List<Column> columns = struct.columns();
      children = new Slot[columns.size()];
      for (int i = 0; i < children.length; i++) {
        Column column = columns.get(i);
        children[i] =
            new Slot(column.type(), place.children().get(i), column.field(), context.below(column));
      }
      fields = new KeyIndex(columns.stream().map(c -> c.older() ? null : c.field()).toList());
      older = IntStream.range(0, children.length).filter(i -> columns.get(i).older()).toArray();
      return;
    }
    List<Place> inner = place.children();
    Place value = inner.isEmpty() ? null : inner.get(inner.size() - 1);
    children =
        value == null
            ? CHILDLESS
            : new Slot[] {new Slot(value.type(), value, null, context.repeated())};
    fields = NO_FIELDS;
    older = NO_INDEXES;
  }

  Caster caster() {
    if (caster == null) {
      caster = context.casters.apply(context.casts);
    }
    return caster;
  }

  /** Whether only whole numbers belong here. */
  boolean isIntegral() {
    return shape == Shape.LONG || (shape == Shape.DECIMAL && scale == 0);
  }

  /** The slot's type in words, with its article. */
  String describe() {
    return switch (shape) {
      case STRING, JSON -> "a string";
      case LONG -> "a 64-bit integer";
      case DOUBLE -> "a double";
      case BOOLEAN -> "a boolean";
      case TIMESTAMP -> "a timestamp";
      case DATE -> "a date";
      case DECIMAL -> "a decimal(" + ColumnType.Decimal.PRECISION + "," + scale + ")";
      case STRUCT, MAP -> "an object";
      case LIST -> "an array";
    };
  }

  private static int exactForms(Shape shape) {
    return switch (shape) {
      case STRING -> Kind.forms(Kind.STRING, 0);
      case LONG -> Kind.forms(Kind.NUMBER, Mark.INTEGER | Mark.SHORT);
      case DOUBLE -> Kind.forms(Kind.NUMBER, Mark.SHORT);
      case BOOLEAN -> Kind.forms(Kind.TRUE, 0) | Kind.forms(Kind.FALSE, 0);
      default -> 0;
    };
  }

  private static Shape shapeOf(ColumnType type) {
    if (type instanceof Scalar scalar) {
      return Shape.valueOf(scalar.name());
    }
    if (type instanceof ColumnType.Decimal) {
      return Shape.DECIMAL;
    }
    if (type instanceof ColumnType.Struct) {
      return Shape.STRUCT;
    }
    return type instanceof ColumnType.ListOf ? Shape.LIST : Shape.MAP;
  }
}
