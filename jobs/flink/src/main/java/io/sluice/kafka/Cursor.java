package io.sluice.kafka;

import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import io.sluice.events.Span;
import io.sluice.job.Stops;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * How far one partition has been read. Its spans run on from offset 0 with no gap, over offsets
 * that hold no record too, and their note is the topic's id.
 */
final class Cursor {
  private final Origin origin;
  private final String topicId;
  private long covered;
  private long next;

  private Cursor(Origin origin, String topicId, long covered) {
    this.origin = origin;
    this.topicId = topicId;
    this.covered = covered;
  }

  /** Where the ledger says to go on; a failure if Kafka no longer has what comes next. */
  static Map<TopicPartition, Cursor> resume(
      Topics topics, Admin admin, Collection<TopicPartition> partitions) {
    Map<String, Span> ledger = new HashMap<>();
    for (Span span : topics.context().positions()) {
      ledger.merge(span.source(), span, (a, b) -> a.to() > b.to() ? a : b);
    }
    Map<String, String> ids = topics.ids(admin, partitions);
    Map<TopicPartition, Cursor> cursors = new HashMap<>();
    for (TopicPartition partition : partitions) {
      String id = Objects.requireNonNull(ids.get(partition.topic()));
      Span loaded = ledger.get(partition.toString());
      if (loaded != null && !loaded.note().equals(id)) {
        throw topics.recreated(partition.topic());
      }
      Origin origin =
          new Origin(topics.index(), partition.toString(), null, partition.topic(), null);
      cursors.put(partition, new Cursor(origin, id, loaded == null ? 0 : loaded.to()));
    }
    Map<TopicPartition, Long> earliest = topics.offsets(admin, partitions, OffsetSpec.earliest());
    cursors.forEach(
        (partition, cursor) -> cursor.skipTo(earliest.getOrDefault(partition, 0L), topics));
    return cursors;
  }

  /** How many offsets lie between the ledger's positions and these ends. */
  static long unread(Topics topics, Admin admin, Map<TopicPartition, Long> ends) {
    return resume(topics, admin, ends.keySet()).entrySet().stream()
        .mapToLong(at -> Math.max(0, ends.getOrDefault(at.getKey(), 0L) - at.getValue().next))
        .sum();
  }

  private void skipTo(long earliest, Topics topics) {
    if (covered > 0 && earliest > covered) {
      String gap =
          "offsets %d to %d of %s expired before they were loaded"
              .formatted(covered, earliest - 1, origin.source());
      if (!ClientSettings.skipsExpired(topics.source())) {
        throw Stops.stop(
            "%s. To go on without them, run once with '%s: true' among the source's properties"
                .formatted(gap, ClientSettings.SKIP_EXPIRED));
      }
      topics.context().notices().warn(gap + ", and are passed over");
    }
    next = Math.max(covered, earliest);
  }

  /** The offset to fetch next. */
  long next() {
    return next;
  }

  /** Moves on to {@code to}, and gives what lay between as a batch. */
  EventBatch advance(long to, List<Event> events, int skipped) {
    Span span = new Span(origin.source(), 0, covered, to, 0, topicId);
    covered = to;
    next = to;
    return new EventBatch(origin, span, events, skipped);
  }
}
