package io.sluice.jdbc;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A part of a WHERE clause, with the values of its parameters. */
record Condition(String sql, List<Serializable> values) {
  Condition and(Condition other) {
    return new Condition(
        sql + " AND " + other.sql, Stream.concat(values.stream(), other.values.stream()).toList());
  }
}
