package io.sluice.kafka;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

/**
 * Assigns partitions, with where a bounded job stops in each. Readers decide where they start, and
 * remember nothing, so a reader that restarts is given all of its partitions again.
 */
final class PartitionEnumerator extends KafkaSourceEnumerator {
  private final Topics topics;
  private final int readers;

  PartitionEnumerator(
      Topics topics,
      Boundedness boundedness,
      SplitEnumeratorContext<KafkaPartitionSplit> flink,
      boolean restored) {
    super(
        new Subscription(topics, restored),
        OffsetsInitializer.earliest(),
        topics.context().follow() ? new NoStoppingOffsetsInitializer() : new Ends(topics),
        topics.properties(),
        flink,
        boundedness,
        nothing(),
        PartitionEnumerator::owner);
    this.topics = topics;
    this.readers = flink.currentParallelism();
  }

  @Override
  public void start() {
    try {
      super.start();
    } catch (KafkaException e) {
      throw topics.unusable(e);
    }
  }

  /** Flink calls this for every task that it restarts. */
  @Override
  public void addSplitsBack(List<KafkaPartitionSplit> sinceCheckpoint, int subtask) {
    Collection<KafkaPartitionSplit> assigned;
    try {
      assigned = super.snapshotState(0).assignedSplits();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    super.addSplitsBack(
        assigned.stream().filter(split -> owner(split, readers) == subtask).toList(), subtask);
  }

  @Override
  public KafkaSourceEnumState snapshotState(long checkpointId) {
    return nothing();
  }

  private static KafkaSourceEnumState nothing() {
    return new KafkaSourceEnumState(Set.of(), false);
  }

  private static int owner(KafkaPartitionSplit split, int readers) {
    return Math.floorMod(split.getTopic().hashCode() + split.getPartition(), readers);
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
