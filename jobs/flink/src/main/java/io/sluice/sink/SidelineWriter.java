package io.sluice.sink;

import io.sluice.events.Sidelined;
import io.sluice.lake.Delivery;
import io.sluice.pipeline.Pipeline;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Writes the side output. It is in the same chain as the row writer, so both deliver at the same
 * place in the stream.
 */
final class SidelineWriter extends AbstractStreamOperator<Delivery>
    implements OneInputStreamOperator<Sidelined, Delivery> {
  private static final long serialVersionUID = 1L;

  private final Pipeline pipeline;
  private final WriteBudget budget;
  private transient @Nullable OpenFiles files;

  SidelineWriter(Pipeline pipeline, WriteBudget budget) {
    this.pipeline = pipeline;
    this.budget = budget;
  }

  @Override
  public void processElement(StreamRecord<Sidelined> element) {
    if (files == null) {
      files = new OpenFiles(pipeline, budget.sideline());
    }
    files.write(writer -> writer.write(element.getValue()));
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    deliver();
  }

  @Override
  public void finish() {
    deliver();
  }

  private void deliver() {
    if (files != null) {
      files.deliver().forEach(delivery -> output.collect(new StreamRecord<>(delivery)));
    }
  }

  @Override
  public void close() throws Exception {
    try (OpenFiles unused = files) {
      super.close();
    }
  }
}
