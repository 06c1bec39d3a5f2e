package io.sluice.lake;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** Selects the rows in which each of some text columns has one of some values. */
record RowFilter(Map<String, Set<String>> values) {

  static RowFilter where(String column, Collection<String> values) {
    return new RowFilter(Map.of()).and(column, values);
  }

  RowFilter and(String column, Collection<String> allowed) {
    Map<String, Set<String>> more = new HashMap<>(values);
    more.put(column, Set.copyOf(allowed));
    return new RowFilter(more);
  }

  boolean selectsNothing() {
    return values.values().stream().anyMatch(Set::isEmpty);
  }

  Expression expression() {
    return values.entrySet().stream()
        .<Expression>map(column -> Expressions.in(column.getKey(), column.getValue()))
        .reduce(Expressions.alwaysTrue(), Expressions::and);
  }

  boolean selects(Record row) {
    for (Map.Entry<String, Set<String>> column : values.entrySet()) {
      Object value = row.getField(column.getKey());
      if (value == null || !column.getValue().contains(value.toString())) {
        return false;
      }
    }
    return true;
  }
}
