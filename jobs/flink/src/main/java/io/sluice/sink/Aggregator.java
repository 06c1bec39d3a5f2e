package io.sluice.sink;

import io.sluice.job.SourceContext;
import io.sluice.lake.Delivery;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.CommittableSummary;
import org.apache.flink.streaming.api.connector.sink2.CommittableWithLineage;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.InstantiationUtil;

/**
 * Merges what the row writers and the sideline writers deliver into one committable for each
 * checkpoint, and one at the end of input. It passes all on before a barrier, so no delivery is in
 * its state.
 *
 * <p>It also sums the run's tally, which outlasts a failover. A tally in another run's savepoint is
 * never read, so its form is free to change.
 */
final class Aggregator extends AbstractStreamOperator<CommittableMessage<Committable>>
    implements TwoInputStreamOperator<
        CommittableMessage<Delivery>, Delivery, CommittableMessage<Committable>> {
  /** The accumulator that holds the run's tally. */
  static final String TALLY = "sluice.tally";

  private static final long serialVersionUID = 1L;
  private static final ListStateDescriptor<Tuple2<String, byte[]>> TALLY_BY_RUN =
      new ListStateDescriptor<>(
          "tally-by-run",
          Types.TUPLE(Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));

  private final SourceContext context;
  private final ArrayList<Delivery> pending = new ArrayList<>();
  private RunTally tally = new RunTally();
  private long lastCheckpoint;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private transient ListState<Tuple2<String, byte[]>> tallyByRun;

  Aggregator(SourceContext context) {
    this.context = context;
  }

  @Override
  public void initializeState(StateInitializationContext state) throws Exception {
    lastCheckpoint = state.getRestoredCheckpointId().orElse(0);
    tallyByRun = state.getOperatorStateStore().getListState(TALLY_BY_RUN);
    for (Tuple2<String, byte[]> stored : tallyByRun.get()) {
      if (stored.f0.equals(context.notices().run())) {
        tally = InstantiationUtil.deserializeObject(stored.f1, getUserCodeClassloader());
        tally.settle(context.positions());
      }
    }
    getRuntimeContext().addAccumulator(TALLY, tally);
  }

  @Override
  public void processElement1(StreamRecord<CommittableMessage<Delivery>> rows) {
    if (rows.getValue() instanceof CommittableWithLineage<Delivery> delivered) {
      pending.add(delivered.getCommittable());
    }
  }

  @Override
  public void processElement2(StreamRecord<Delivery> sidelined) {
    pending.add(sidelined.getValue());
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    emit(checkpointId);
  }

  @Override
  public void finish() {
    emit(lastCheckpoint + 1);
  }

  private void emit(long checkpointId) {
    lastCheckpoint = checkpointId;
    if (pending.isEmpty()) {
      return;
    }
    Delivery merged = Delivery.merge(List.copyOf(pending));
    pending.clear();
    tally.sent(checkpointId, merged.spans(), merged.tally());
    output.collect(new StreamRecord<>(new CommittableSummary<>(0, 1, checkpointId, 1, 0)));
    output.collect(
        new StreamRecord<>(
            new CommittableWithLineage<>(new Committable(checkpointId, merged), checkpointId, 0)));
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    tally.completed(checkpointId);
  }

  @Override
  public void snapshotState(StateSnapshotContext state) throws Exception {
    tallyByRun.update(
        List.of(Tuple2.of(context.notices().run(), InstantiationUtil.serializeObject(tally))));
  }
}
