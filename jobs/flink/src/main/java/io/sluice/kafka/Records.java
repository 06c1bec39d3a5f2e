package io.sluice.kafka;

import io.sluice.events.Event;
import io.sluice.events.Reason;
import io.sluice.job.SourceContext;
import io.sluice.lake.Lake;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Kafka's records as events. */
final class Records {
  private final SourceContext context;

  Records(SourceContext context) {
    this.context = context;
  }

  /** The record must have a value. One past the size limit is put in a file, to be sidelined. */
  Event toEvent(ConsumerRecord<byte[], byte[]> record) throws IOException {
    byte[] value = record.value();
    int limit = context.pipeline().limits().eventBytes();
    if (value.length <= limit) {
      return new Event(value, 0, value.length, record.offset(), 0, headers(record), null, null);
    }
    String message =
        "the event has %d bytes, and limits.event_size allows %d".formatted(value.length, limit);
    Event.Unreadable oversized = new Event.Unreadable(Reason.OVER_LIMIT, message, keep(value));
    return new Event(new byte[0], 0, 0, record.offset(), 0, headers(record), null, oversized);
  }

  private static List<Event.Header> headers(ConsumerRecord<?, ?> record) {
    Header[] headers = record.headers().toArray();
    if (headers.length == 0) {
      return List.of();
    }
    List<Event.Header> all = new ArrayList<>(headers.length);
    for (Header header : headers) {
      all.add(new Event.Header(header.key(), header.value()));
    }
    return all;
  }

  private String keep(byte[] value) throws IOException {
    try (Lake lake = Lake.open(context.pipeline().lake(), context.pipeline().catalog())) {
      String location = lake.overflowLocation() + "/" + UUID.randomUUID();
      try (OutputStream file = lake.io().newOutputFile(location).create()) {
        file.write(value);
      }
      return location;
    }
  }
}
