package io.sluice.kafka;

import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Shows where each poll left the consumer, which the connector keeps to itself. A position runs
 * past the last record over transaction markers and aborted records. If the ledger stopped short of
 * those, their expiry would look like a loss. Public because Kafka makes it by name.
 */
public final class PositionTap implements ConsumerInterceptor<byte[], byte[]> {
  private static final String TARGET = "sluice.positions";

  private @Nullable Target target;

  private record Target(Map<TopicPartition, OffsetAndMetadata> positions) {}

  /** Makes a consumer with these properties put its positions in the map, as it polls. */
  static void install(Properties properties, Map<TopicPartition, OffsetAndMetadata> positions) {
    properties.put(TARGET, new Target(positions));
    properties.merge(
        ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG,
        PositionTap.class.getName(),
        (theirs, ours) -> ours + "," + theirs);
  }

  @Override
  public void configure(Map<String, ?> properties) {
    target = (Target) properties.get(TARGET);
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
    Objects.requireNonNull(target).positions().putAll(records.nextOffsets());
    return records;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}
}
