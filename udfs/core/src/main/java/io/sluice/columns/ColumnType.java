package io.sluice.columns;

import java.io.Serializable;
import java.util.List;

/** The type of a column. Every column, list element and map value is optional. */
public sealed interface ColumnType extends Serializable {
  /** Types with no parameters. */
  enum Scalar implements ColumnType {
    BOOLEAN,
    LONG,
    DOUBLE,
    STRING,
    /** A string that holds JSON text. */
    JSON,
    /** An instant in microseconds. */
    TIMESTAMP,
    DATE,
    /** Bytes, which only Sluice's own tables hold. */
    BINARY
  }

  /** A decimal of 38 digits, {@code scale} of them after the point. */
  record Decimal(int scale) implements ColumnType {
    public static final int PRECISION = 38;
  }

  /** An object with declared fields; never empty. */
  record Struct(List<Column> columns) implements ColumnType {}

  /** An array. */
  record ListOf(ColumnType element) implements ColumnType {}

  /** An object with any keys, whose values have one type. */
  record MapOf(ColumnType value) implements ColumnType {}
}
