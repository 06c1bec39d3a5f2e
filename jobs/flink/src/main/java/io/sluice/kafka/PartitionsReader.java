package io.sluice.kafka;

import io.sluice.events.EventBatch;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;

/** Emits the batches of one subtask's partitions. It keeps nothing in Flink's state. */
final class PartitionsReader
    extends SingleThreadMultiplexSourceReaderBase<
        EventBatch, EventBatch, KafkaPartitionSplit, KafkaPartitionSplit> {
  private final Set<String> assigned = new HashSet<>();

  PartitionsReader(Topics topics, SourceReaderContext flink) {
    super(
        () -> new BatchFetcher(topics, flink),
        (batch, output, split) -> output.collect(batch),
        new Configuration(),
        flink);
  }

  /**
   * The connector assigns a partition again if it looks for new ones before the last are placed.
   */
  @Override
  public void addSplits(List<KafkaPartitionSplit> splits) {
    List<KafkaPartitionSplit> fresh =
        splits.stream().filter(split -> assigned.add(split.splitId())).toList();
    if (!fresh.isEmpty()) {
      super.addSplits(fresh);
    }
  }

  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
    return List.of();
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
