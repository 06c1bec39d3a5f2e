package io.sluice.kafka;

import io.sluice.events.EventBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;

/**
 * Emits the batches of one subtask's partitions. Its state says which partitions it has and where
 * they end, never how far they have been read: that is the ledger's to say.
 */
final class PartitionsReader
    extends SingleThreadMultiplexSourceReaderBase<
        EventBatch, EventBatch, KafkaPartitionSplit, KafkaPartitionSplit> {
  private final List<KafkaPartitionSplit> assigned = new ArrayList<>();

  PartitionsReader(Topics topics, SourceReaderContext flink) {
    super(
        () -> new BatchFetcher(topics, flink),
        (batch, output, split) -> output.collect(batch),
        new Configuration(),
        flink);
  }

  @Override
  public void addSplits(List<KafkaPartitionSplit> splits) {
    assigned.addAll(splits);
    super.addSplits(splits);
  }

  /** Finished partitions stay, since their last batches may not have been committed. */
  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
    return List.copyOf(assigned);
  }

  @Override
  protected void onSplitFinished(Map<String, KafkaPartitionSplit> finished) {}

  @Override
  protected KafkaPartitionSplit initializedState(KafkaPartitionSplit split) {
    return split;
  }

  @Override
  protected KafkaPartitionSplit toSplitType(String id, KafkaPartitionSplit split) {
    return split;
  }
}
