package io.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.util.Collector;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.flink.CatalogLoader;
import org.apache.iceberg.flink.sink.dynamic.DynamicIcebergSink;
import org.apache.iceberg.flink.sink.dynamic.DynamicRecord;
import org.apache.iceberg.flink.sink.dynamic.DynamicRecordGenerator;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The baseline, of stock parts: Flink's file source, a Jackson tree, networknt and Iceberg's
 * Dynamic Sink. On each core they are one chain with object reuse, so no event is shuffled or
 * copied. It takes no checkpoints and commits once.
 */
public final class StockJob {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String VERSION = "schema_version";
  private static final ObjectMapper JSON = new ObjectMapper();

  private StockJob() {}

  /** Takes the folder of the events and the folder to write in. */
  public static void main(String[] arguments) throws Exception {
    Path run = Path.of(arguments[1]);
    Files.createDirectories(Warehouse.lake(run));
    CatalogLoader loader = Warehouse.loader(run);
    Schema columns = columns();
    try (JdbcCatalog catalog = (JdbcCatalog) loader.loadCatalog()) {
      catalog.createNamespace(Warehouse.ORDERS.namespace());
      catalog.createTable(
          Warehouse.ORDERS,
          columns,
          partitions(columns),
          Map.of(TableProperties.PARQUET_COMPRESSION, "zstd"));
    }

    Configuration settings =
        new Configuration()
            .set(PipelineOptions.OBJECT_REUSE, true)
            .set(RestOptions.BIND_ADDRESS, LOOPBACK)
            .set(JobManagerOptions.BIND_HOST, LOOPBACK)
            .set(TaskManagerOptions.BIND_HOST, LOOPBACK);
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createLocalEnvironment(
            Runtime.getRuntime().availableProcessors(), settings);
    FileSource<String> lines =
        FileSource.forRecordStreamFormat(
                new TextLineInputFormat(),
                new org.apache.flink.core.fs.Path(Path.of(arguments[0]).toUri()))
            .build();
    DynamicIcebergSink.forInput(env.fromSource(lines, WatermarkStrategy.noWatermarks(), "events"))
        .generator(new Validate())
        .catalogLoader(loader)
        .append();
    env.execute("stock");
  }

  private static Schema columns() throws IOException {
    AtomicInteger ids = new AtomicInteger();
    List<NestedField> fields =
        StockRows.fields(JSON.readTree(Orders.schema()), ids::incrementAndGet);
    fields.add(NestedField.optional(ids.incrementAndGet(), VERSION, Types.StringType.get()));
    fields.add(
        NestedField.optional(ids.incrementAndGet(), Warehouse.CONSISTENT, Types.BooleanType.get()));
    return new Schema(fields);
  }

  private static PartitionSpec partitions(Schema columns) {
    return PartitionSpec.builderFor(columns)
        .identity(VERSION)
        .identity(Warehouse.CONSISTENT)
        .build();
  }

  /** Parses and validates each line, and flags the row if it is not valid. */
  @SuppressWarnings("NullAway.Init") // Flink calls open first.
  private static final class Validate implements DynamicRecordGenerator<String> {
    private static final long serialVersionUID = 1L;

    private transient com.networknt.schema.Schema validator;
    private transient Function<JsonNode, GenericRowData> rows;
    private transient DynamicRecord record;

    @Override
    public void open(OpenContext context) throws IOException {
      SchemaRegistryConfig config =
          SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
      validator =
          SchemaRegistry.withDefaultDialect(
                  SpecificationVersion.DRAFT_2020_12,
                  builder -> builder.schemaRegistryConfig(config))
              .getSchema(Orders.schema());
      Schema columns = columns();
      rows = StockRows.rows(columns.columns());
      // With no distribution mode, the sink writes in forward mode.
      record =
          new DynamicRecord(
              Warehouse.ORDERS,
              SnapshotRef.MAIN_BRANCH,
              columns,
              new GenericRowData(0),
              partitions(columns));
    }

    @Override
    public void generate(String line, Collector<DynamicRecord> out) throws IOException {
      JsonNode event = JSON.readTree(line);
      GenericRowData row = rows.apply(event);
      row.setField(row.getArity() - 2, StringData.fromString(event.path("version").asText()));
      row.setField(row.getArity() - 1, validator.validate(event, OutputFormat.BOOLEAN));
      record.setRowData(row);
      out.collect(record);
    }
  }
}
