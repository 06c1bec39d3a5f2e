package io.sluice.conform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import io.sluice.events.Sidelined;
import io.sluice.events.Span;
import io.sluice.job.NoticeBoard;
import io.sluice.job.SourceContext;
import io.sluice.pipeline.Pipeline;
import io.sluice.pipeline.PipelineFile;
import io.sluice.registry.Registry;
import io.sluice.revision.Revision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.CollectorOutput;
import org.apache.flink.streaming.util.MultiInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConformOperatorTest {
  @TempDir Path folder;
  private PipelineFile file;
  private Pipeline pipeline;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(
        folder.resolve("sluice.yaml"),
        """
        name: shop
        schemas: {path: schemas}
        sources:
          - {files: a, identify: {subject: orders, version: {field: /v}}}
          - {files: b, identify: {subject: orders, version: latest}}
        """);
    save(1);
    file = PipelineFile.load(folder.resolve("sluice.yaml"));
    pipeline = file.pipeline();
  }

  @Test
  void learnsVersionsFromTheBroadcastAndKeepsThemOverARestore() throws Exception {
    save(2);
    List<Revision> log =
        Registry.preview(pipeline.registry(), file.submission(), pipeline.limits()).all();
    OperatorSubtaskState state;
    try (Harness harness = new Harness(new SourceContext(pipeline, true))) {
      harness.open();
      assertThat(harness.judge(0, 2)).containsExactly("unknown_schema", "covered");

      for (Revision entry : List.of(log.get(0), log.get(1), log.get(0))) {
        harness.processElement(0, new StreamRecord<>(LogEntry.of(entry)));
      }
      assertThat(harness.judge(0, 1)).containsExactly("row", "covered 1");
      state = harness.snapshot(1, 0);
    }

    try (Harness restored = new Harness(new SourceContext(pipeline, true))) {
      restored.initializeState(state);
      restored.open();
      assertThat(restored.judge(0, 1)).containsExactly("row", "covered 1");
      assertThat(restored.judge(1, 1)).containsExactly("row", "covered 2");
    }
  }

  @Test
  void asksTheRegistryWhenItOpensOnAMissAndAtAGapInTheBroadcast() throws Exception {
    save(2);
    register();
    try (Harness harness = new Harness(new SourceContext(pipeline, true))) {
      harness.open();
      assertThat(harness.judge(1, 1)).containsExactly("row", "covered 2");

      save(3);
      register();
      assertThat(harness.judge(0, 3)).containsExactly("row", "covered 3");

      save(4);
      save(5);
      register();
      harness.processElement(0, new StreamRecord<>(new LogEntry(5, "")));
      assertThat(harness.judge(1, 1)).containsExactly("row", "covered 5");
    }
  }

  @Test
  void restoresBesideItsOwnRegistryAndNoOther() throws Exception {
    register();
    OperatorSubtaskState state;
    try (Harness harness = new Harness(new SourceContext(pipeline, true))) {
      harness.open();
      state = harness.snapshot(1, 0);
    }
    save(2);
    register();
    try (Harness restored = new Harness(new SourceContext(pipeline, true))) {
      restored.initializeState(state);
      restored.open();
      assertThat(restored.judge(1, 1)).containsExactly("row", "covered 2");
    }

    Files.move(Path.of(pipeline.lake()), folder.resolve("old"));
    Files.delete(folder.resolve("schemas/orders/1.json"));
    register();
    try (Harness restored = new Harness(new SourceContext(pipeline, true))) {
      restored.initializeState(state);
      assertThatThrownBy(restored::open).cause().hasMessageContaining("not this registry's");
    }
  }

  @Test
  void waitsThroughAnOutageOfTheRegistryAndSidelinesNothing() throws Exception {
    register();
    Path store = Path.of(pipeline.lake(), "registry.db");
    Path away = Files.move(store, folder.resolve("away"));
    Files.createDirectory(store);
    List<String> said = new ArrayList<>();
    try (NoticeBoard board =
            NoticeBoard.open(
                message -> {
                  said.add(message);
                  assertThat(store.toFile().delete() && away.toFile().renameTo(store.toFile()))
                      .isTrue();
                });
        Harness harness = new Harness(new SourceContext(pipeline, true, board.notices()))) {
      harness.open();

      assertThat(harness.judge(0, 1)).containsExactly("row", "covered 1");
      assertThat(said).singleElement().asString().startsWith("waiting for the registry");
    }
  }

  private void save(int version) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("schemas/orders")).resolve(version + ".json"),
        "{\"properties\": {\"in%d\": {\"type\": \"string\"}}}".formatted(version));
  }

  private void register() {
    try (Registry registry = Registry.open(pipeline.registry(), pipeline.limits())) {
      registry.register(file.submission());
    }
  }

  /** Notes what the operator emits at once, since its rows are only lent. */
  private static final class Harness extends MultiInputStreamOperatorTestHarness<Conformed> {
    private final List<String> emitted = new ArrayList<>();

    Harness(SourceContext context) throws Exception {
      super(new ConformOperator.Factory(context));
      setOutputCreator(
          serializer ->
              new CollectorOutput<>(new ArrayList<>()) {
                @Override
                public void collect(StreamRecord<Conformed> record) {
                  emitted.add(describe(record.getValue()));
                }

                @Override
                public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
                  assertThat(tag).isEqualTo(Conform.SIDELINE);
                  emitted.add(((Sidelined) record.getValue()).cause().reason().toString());
                }
              });
    }

    List<String> judge(int source, int version) throws Exception {
      byte[] json = ("{\"v\":" + version + "}").getBytes(UTF_8);
      EventBatch batch =
          new EventBatch(
              new Origin(source, "f", "f", null, null),
              new Span("f", 0, 0, json.length, 0, ""),
              List.of(Event.json(json, 0, json.length, 0, 1)),
              0);
      emitted.clear();
      processElement(1 + source, new StreamRecord<>(batch));
      return emitted;
    }

    private static String describe(Conformed element) {
      if (element instanceof Conformed.Covered covered) {
        return covered.tally().counts().entrySet().stream()
            .filter(counts -> counts.getValue().written() > 0)
            .map(counts -> " " + counts.getKey().version())
            .reduce("covered", String::concat);
      }
      return "row";
    }
  }
}
