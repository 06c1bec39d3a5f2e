package io.sluice.sql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.source.ScanTableSource.ScanContext;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.AggregateExpression;
import org.apache.flink.table.types.DataType;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/** A table's {@code COUNT(*)}, from its manifests. For that query Flink would read every column. */
record RowCount(long rows, DataType produced) {
  /** The planner's class for it, which lies in a class loader of its own. */
  private static final String COUNT_ALL = "Count1AggFunction";

  /** Empty for any other aggregates, and for a table from which another engine has deleted rows. */
  static Optional<RowCount> of(
      Table table, List<int[]> groups, List<AggregateExpression> aggregates, DataType produced) {
    if (groups.stream().anyMatch(group -> group.length > 0)
        || aggregates.size() != 1
        || !countsAll(aggregates.get(0))) {
      return Optional.empty();
    }
    long rows = 0;
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        if (!task.deletes().isEmpty()) {
          return Optional.empty();
        }
        rows += task.file().recordCount();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Optional.of(new RowCount(rows, produced));
  }

  private static boolean countsAll(AggregateExpression aggregate) {
    return aggregate.getFunctionDefinition().getClass().getSimpleName().equals(COUNT_ALL)
        && aggregate.getFilterExpression().isEmpty();
  }

  DataStream<RowData> stream(StreamExecutionEnvironment env, ScanContext context) {
    return env.fromData(context.<RowData>createTypeInformation(produced), GenericRowData.of(rows));
  }
}
