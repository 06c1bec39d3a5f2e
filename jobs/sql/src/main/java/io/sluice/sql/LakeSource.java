package io.sluice.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsAggregatePushDown;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.AggregateExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.DataType;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.flink.source.IcebergSource;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Iceberg's Flink source on a table as it was loaded, with {@link Filters} for pruning. */
final class LakeSource
    implements ScanTableSource,
        SupportsProjectionPushDown,
        SupportsFilterPushDown,
        SupportsLimitPushDown,
        SupportsAggregatePushDown {
  private final Table table;
  private final Map<String, String> hints;
  private final ReadableConfig settings;
  private Schema columns;
  private List<Expression> filters = List.of();
  private @Nullable Long limit;
  private @Nullable RowCount count;

  LakeSource(Table table, Map<String, String> hints, ReadableConfig settings) {
    this.table = table;
    this.hints = hints;
    this.settings = settings;
    this.columns = table.schema();
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] paths, DataType produced) {
    List<NestedField> all = table.schema().columns();
    columns = new Schema(Stream.of(paths).map(path -> all.get(path[0])).toList());
  }

  /** Flink still applies every filter, so these need only keep all that it would. */
  @Override
  public Result applyFilters(List<ResolvedExpression> offered) {
    List<ResolvedExpression> taken = new ArrayList<>();
    List<Expression> converted = new ArrayList<>();
    for (ResolvedExpression filter : offered) {
      Filters.of(filter, table.schema())
          .ifPresent(
              expression -> {
                taken.add(filter);
                converted.add(expression);
              });
    }
    filters = converted;
    return Result.of(taken, offered);
  }

  @Override
  public void applyLimit(long rows) {
    limit = rows;
  }

  @Override
  public boolean applyAggregates(
      List<int[]> groups, List<AggregateExpression> aggregates, DataType produced) {
    if (hints.isEmpty() && filters.isEmpty() && limit == null) {
      count = RowCount.of(table, groups, aggregates, produced).orElse(null);
    }
    return count != null;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return new DataStreamScanProvider() {
      @Override
      public DataStream<RowData> produceDataStream(
          ProviderContext provider, StreamExecutionEnvironment env) {
        if (count != null) {
          return count.stream(env, context);
        }
        return IcebergSource.forRowData()
            .table(table)
            .tableLoader(new Loaded(SerializableTable.copyOf(table)))
            .setAll(hints)
            .streaming(false)
            .project(columns)
            .filters(filters)
            .limit(limit)
            .flinkConfig(settings)
            .buildStream(env);
      }

      @Override
      public boolean isBounded() {
        return true;
      }
    };
  }

  @Override
  public DynamicTableSource copy() {
    LakeSource copy = new LakeSource(table, hints, settings);
    copy.columns = columns;
    copy.filters = filters;
    copy.limit = limit;
    copy.count = count;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return table.name();
  }

  /** Keeps the job from asking the catalog again, which may have moved on. */
  private static final class Loaded implements TableLoader {
    private static final long serialVersionUID = 1L;

    private final Table table;

    Loaded(Table table) {
      this.table = table;
    }

    @Override
    public Table loadTable() {
      return table;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public TableLoader clone() {
      return this;
    }
  }
}
