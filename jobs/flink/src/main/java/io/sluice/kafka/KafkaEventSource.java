package io.sluice.kafka;

import io.sluice.events.EventBatch;
import io.sluice.job.SourceContext;
import io.sluice.pipeline.Source.Kafka;
import java.util.Set;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumStateSerializer;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitSerializer;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * Kafka topics as batches of events. Flink's connector finds, assigns and fetches the partitions.
 * This source starts each from the ledger, and hands on a whole fetch at a time with the offsets
 * that it covers.
 */
public final class KafkaEventSource
    implements Source<EventBatch, KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final long serialVersionUID = 1L;

  private final Topics topics;

  private KafkaEventSource(Topics topics) {
    this.topics = topics;
  }

  /** Checks the source's settings, without reaching for a broker. */
  public static KafkaEventSource create(Kafka source, int index, SourceContext context) {
    ClientSettings.check(source, index);
    return new KafkaEventSource(new Topics(source, index, context));
  }

  @Override
  public Boundedness getBoundedness() {
    return topics.context().follow() ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> flink) {
    return restoreEnumerator(flink, new KafkaSourceEnumState(Set.of(), false));
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> flink, KafkaSourceEnumState state) {
    return new PartitionEnumerator(topics, getBoundedness(), flink, state);
  }

  @Override
  public SourceReader<EventBatch, KafkaPartitionSplit> createReader(SourceReaderContext flink) {
    return new PartitionsReader(topics, flink);
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
    return new KafkaPartitionSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
    return new KafkaSourceEnumStateSerializer();
  }
}
