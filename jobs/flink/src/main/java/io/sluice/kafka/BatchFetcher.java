package io.sluice.kafka;

import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.job.Outage;
import io.sluice.job.Stops;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsAddition;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Turns each of the connector's fetches into one batch a partition, on the fetcher's thread. */
final class BatchFetcher implements SplitReader<EventBatch, KafkaPartitionSplit> {
  /** How long a bounded job gets nothing before it asks whether the brokers are still there. */
  private static final Duration SILENCE = Duration.ofSeconds(5);

  private final Topics topics;
  private final KafkaPartitionSplitReader connector;
  private final Records records;
  private final Map<TopicPartition, OffsetAndMetadata> polled = new HashMap<>();
  private final Map<String, Reading> open = new HashMap<>();
  private long lastHeard = System.nanoTime();

  private record Reading(TopicPartition partition, Cursor cursor, long end) {}

  BatchFetcher(Topics topics, SourceReaderContext flink) {
    this.topics = topics;
    this.records = new Records(topics.context().pipeline());
    Properties properties = topics.properties();
    PositionTap.install(properties, polled);
    this.connector =
        new KafkaPartitionSplitReader(
            properties, flink, new KafkaSourceReaderMetrics(flink.metricGroup()));
  }

  @Override
  public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
    Map<TopicPartition, Cursor> cursors;
    try (Admin admin = topics.connect()) {
      cursors =
          Cursor.resume(
              topics,
              admin,
              change.splits().stream().map(KafkaPartitionSplit::getTopicPartition).toList());
    } catch (Topics.Unreachable e) {
      // The brokers have answered before, or there would be no partitions to assign.
      throw new Outage(e);
    }
    List<KafkaPartitionSplit> resumed = new ArrayList<>();
    for (KafkaPartitionSplit split : change.splits()) {
      TopicPartition partition = split.getTopicPartition();
      Cursor cursor = Objects.requireNonNull(cursors.get(partition));
      long end = split.getStoppingOffset().orElse(Long.MAX_VALUE);
      open.put(split.splitId(), new Reading(partition, cursor, end));
      resumed.add(new KafkaPartitionSplit(partition, cursor.next(), end));
    }
    connector.handleSplitsChanges(new SplitsAddition<>(resumed));
  }

  @Override
  public RecordsWithSplitIds<EventBatch> fetch() throws IOException {
    RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetched = poll();
    RecordsBySplits.Builder<EventBatch> batches = new RecordsBySplits.Builder<>();
    for (String id = fetched.nextSplit(); id != null; id = fetched.nextSplit()) {
      Reading reading = Objects.requireNonNull(open.get(id));
      List<Event> events = new ArrayList<>();
      int tombstones = 0;
      ConsumerRecord<byte[], byte[]> record;
      while ((record = fetched.nextRecordFromSplit()) != null) {
        if (record.value() == null) {
          tombstones++;
        } else {
          events.add(records.toEvent(record));
        }
      }
      cover(reading, events, tombstones, batches);
    }
    for (TopicPartition withoutRecords : List.copyOf(polled.keySet())) {
      cover(Objects.requireNonNull(open.get(withoutRecords.toString())), List.of(), 0, batches);
    }
    batches.addFinishedSplits(fetched.finishedSplits());
    open.keySet().removeAll(fetched.finishedSplits());
    return batches.build();
  }

  private void cover(
      Reading reading, List<Event> events, int skipped, RecordsBySplits.Builder<EventBatch> into) {
    long position = Objects.requireNonNull(polled.remove(reading.partition())).offset();
    long to = Math.min(position, reading.end());
    Cursor cursor = reading.cursor();
    if (to > cursor.next()) {
      topics.context().notices().advance(topics.index(), to - cursor.next());
      into.add(reading.partition().toString(), cursor.advance(to, events, skipped));
    }
  }

  private RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> poll() throws IOException {
    RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetched;
    try {
      fetched = connector.fetch();
    } catch (OffsetOutOfRangeException e) {
      throw Stops.stop(
          ("Kafka no longer has the offsets that come next, %s: they have expired, or the topic was"
                  + " replaced or cut back. Run again to learn which, and how to go on")
              .formatted(e.offsetOutOfRangePartitions()));
    }
    if (!polled.isEmpty()) {
      lastHeard = System.nanoTime();
    } else if (!topics.context().follow() && System.nanoTime() - lastHeard > SILENCE.toNanos()) {
      requireBrokers();
    }
    return fetched;
  }

  /** A consumer retries for ever, and says nothing. */
  private void requireBrokers() {
    List<TopicPartition> partitions = open.values().stream().map(Reading::partition).toList();
    try (Admin admin = topics.connect()) {
      topics.ids(admin, partitions);
      topics.offsets(admin, partitions, OffsetSpec.latest());
    }
    lastHeard = System.nanoTime();
  }

  @Override
  public void wakeUp() {
    connector.wakeUp();
  }

  @Override
  public void close() throws Exception {
    try (records) {
      connector.close();
    }
  }
}
