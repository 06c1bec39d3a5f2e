package io.sluice.kafka;

import java.util.Collection;
import java.util.Map;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumerator;
import org.apache.flink.connector.kafka.source.enumerator.initializer.NoStoppingOffsetsInitializer;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Assigns partitions, with where a bounded job stops in each. Readers decide where they start. */
final class PartitionEnumerator extends KafkaSourceEnumerator {
  private final Topics topics;
  private final SplitEnumeratorContext<KafkaPartitionSplit> flink;
  private final boolean allFound;

  PartitionEnumerator(
      Topics topics,
      Boundedness boundedness,
      SplitEnumeratorContext<KafkaPartitionSplit> flink,
      KafkaSourceEnumState state) {
    super(
        new Subscription(topics),
        OffsetsInitializer.earliest(),
        topics.context().follow() ? new NoStoppingOffsetsInitializer() : new Ends(topics),
        topics.properties(),
        flink,
        boundedness,
        state);
    this.topics = topics;
    this.flink = flink;
    this.allFound = !topics.context().follow() && state.initialDiscoveryFinished();
  }

  @Override
  public void start() {
    try {
      super.start();
    } catch (KafkaException e) {
      throw topics.unusable(e);
    }
  }

  /** Once restored, the connector finds no new partition and so never says that there is none. */
  @Override
  public void addReader(int subtask) {
    super.addReader(subtask);
    if (allFound) {
      flink.signalNoMoreSplits(subtask);
    }
  }

  private record Ends(Topics topics) implements OffsetsInitializer {
    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
        Collection<TopicPartition> partitions, PartitionOffsetsRetriever uncommitted) {
      try (Admin admin = topics.connect()) {
        Map<TopicPartition, Long> ends = topics.offsets(admin, partitions, OffsetSpec.latest());
        topics.context().notices().expect(topics.index(), Cursor.unread(topics, admin, ends));
        return ends;
      }
    }

    @Override
    @SuppressWarnings("deprecation") // The connector's signature.
    public org.apache.kafka.clients.consumer.OffsetResetStrategy getAutoOffsetResetStrategy() {
      return org.apache.kafka.clients.consumer.OffsetResetStrategy.NONE;
    }
  }
}
