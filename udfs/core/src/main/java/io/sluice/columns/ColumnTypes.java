package io.sluice.columns;

import io.sluice.columns.ColumnType.Decimal;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names and compares the types of columns. */
public final class ColumnTypes {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal *\\( *([0-9]{1,2}) *, *([0-9]{1,2}) *\\)");
  private static final List<String> NAMES =
      List.of(
          "long", "double", "decimal(38,2)", "string", "json", "boolean", "timestamptz", "date");

  private ColumnTypes() {}

  /** The type that a value of {@code column_type} names. */
  public static ColumnType named(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    for (Scalar scalar : Scalar.values()) {
      if (scalar != Scalar.BINARY && name.equals(describe(scalar))) {
        return scalar;
      }
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (!decimal.matches()) {
      throw new Refusal(Names.unknown("type", text, NAMES));
    }
    int precision = Integer.parseInt(decimal.group(1));
    int scale = Integer.parseInt(decimal.group(2));
    if (precision > Decimal.PRECISION || scale > precision) {
      throw new Refusal(
          "a decimal has at most 38 digits, and no more than that after the point, as in decimal(38,2)");
    }
    return new Decimal(scale);
  }

  /** Such as {@code long}, {@code decimal(38,2)} or {@code list<struct>}. */
  public static String describe(ColumnType type) {
    if (type instanceof ListOf list) {
      return "list<" + describe(list.element()) + ">";
    }
    if (type instanceof MapOf map) {
      return "map<string," + describe(map.value()) + ">";
    }
    if (type instanceof Decimal decimal) {
      return "decimal(" + Decimal.PRECISION + "," + decimal.scale() + ")";
    }
    if (type instanceof Scalar scalar) {
      return scalar == Scalar.TIMESTAMP ? "timestamptz" : scalar.name().toLowerCase(Locale.ROOT);
    }
    return "struct";
  }

  /** The type of a list's elements or a map's values; null for other types. */
  public static @Nullable ColumnType element(ColumnType type) {
    if (type instanceof ListOf list) {
      return list.element();
    }
    return type instanceof MapOf map ? map.value() : null;
  }

  /** The columns of a struct, or of the structs in a list or map; empty for other types. */
  public static List<Column> members(ColumnType type) {
    ColumnType element = element(type);
    if (element != null) {
      return members(element);
    }
    return type instanceof Struct struct ? struct.columns() : List.of();
  }

  /** Whether one column can hold both, given that a struct can always gain members. */
  static boolean alike(ColumnType a, ColumnType b) {
    return describe(a).equals(describe(b));
  }

  /** The type in one word, such as {@code decimal} or {@code list}. */
  public static String kind(ColumnType type) {
    return describe(type).replaceFirst("[<(].*", "");
  }
}
