package io.sluice.cli.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.cli.Main;
import io.sluice.cli.Sluice;
import io.sluice.events.Span;
import io.sluice.job.SourceContext;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import io.sluice.pipeline.PipelineFile;
import io.sluice.registry.Registry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.StructType;

/** A folder with a pipeline of numbered orders, whose tables are read with Iceberg's own reader. */
final class Project {
  static final String IDENTIFY = "identify: {subject: orders, version: {field: /v}}";
  static final String FILES = "{files: events, " + IDENTIFY + "}";

  final Path folder;

  record Result(int status, String out, String err) {
    JsonNode summary() throws IOException {
      assertThat(status).as(err).isZero();
      return new ObjectMapper().readTree(out);
    }

    long read() throws IOException {
      return summary().get("read").asLong();
    }
  }

  Project(Path folder, String source, String... settings) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder.resolve("events"));
    Files.writeString(
        folder.resolve("sluice.yaml"),
        "name: shop\nschemas: {path: schemas}\nsources:\n  - %s\n%s\n"
            .formatted(source, String.join("\n", settings)));
    schema(1);
  }

  /** Saves a version, which adds a field of its own. */
  void schema(int version) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("schemas/orders")).resolve(version + ".json"),
        """
        {"type": "object", "properties": {"id": {"type": "integer"}, "in%d": {"type": "string"}}}
        """
            .formatted(version));
  }

  static String order(long id, int version) {
    return "{\"v\":%d,\"id\":%d,\"in%d\":\"x\"}".formatted(version, id, version);
  }

  static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  void appendOrders(String file, long from, long to, int version) throws IOException {
    append(
        file,
        LongStream.range(from, to).mapToObj(id -> order(id, version) + "\n").collect(joining()));
  }

  void append(String file, String text) throws IOException {
    Files.writeString(folder.resolve("events").resolve(file), text, CREATE, APPEND);
  }

  Pipeline pipeline() {
    return PipelineFile.load(folder.resolve("sluice.yaml")).pipeline();
  }

  void register() {
    PipelineFile file = PipelineFile.load(folder.resolve("sluice.yaml"));
    try (Registry registry = Registry.open(file.pipeline().registry(), file.pipeline().limits())) {
      registry.register(file.submission());
    }
  }

  List<String> arguments(String... more) {
    List<String> all = new ArrayList<>(List.of("run", "--json", "-c", folder.toString()));
    all.addAll(List.of(more));
    return all;
  }

  Result run(String... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments = arguments(more).toArray(String[]::new);
    int status = Main.run(arguments, new PrintWriter(out), new PrintWriter(err));
    return new Result(status, out.toString(), err.toString());
  }

  /** Runs any command on the pipeline. */
  Sluice sluice(String... words) {
    return Sluice.run(Stream.concat(Stream.of(words), Stream.of("-c", folder)).toArray());
  }

  /** The ids of the stored orders, in order, with any duplicates. */
  List<Long> ids() throws IOException {
    return rows("events.orders").stream().map(row -> (Long) row.getField("id")).sorted().toList();
  }

  /** The orders in each value of a partition field, by the table's metadata alone. */
  Map<String, Long> countsByPartition(String field) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    try (Lake lake = Lake.open(pipeline().lake(), pipeline().catalog());
        CloseableIterable<FileScanTask> files =
            lake.catalog()
                .loadTable(TableIdentifier.of("events", "orders"))
                .newScan()
                .planFiles()) {
      for (FileScanTask task : files) {
        StructType partition = task.spec().partitionType();
        int position = partition.fields().indexOf(partition.field(field));
        counts.merge(
            task.partition().get(position, String.class), task.file().recordCount(), Long::sum);
      }
    }
    return counts;
  }

  List<Span> positions() {
    return new SourceContext(pipeline(), false).positions();
  }

  List<Record> rows(String table) throws IOException {
    List<Record> rows = new ArrayList<>();
    TableIdentifier name = TableIdentifier.parse(table);
    try (Lake lake = Lake.open(pipeline().lake(), pipeline().catalog())) {
      if (lake.catalog().tableExists(name)) {
        try (CloseableIterable<Record> scan =
            IcebergGenerics.read(lake.catalog().loadTable(name)).build()) {
          scan.forEach(rows::add);
        }
      }
    }
    return rows;
  }
}
