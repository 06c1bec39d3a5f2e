package io.sluice.job;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Batches as JSON. They are never stored, and never serialized on the job's own path. */
final class EventBatchSerializer implements SimpleVersionedSerializer<EventBatch> {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(EventBatch batch) throws IOException {
    List<Event> events = batch.events().stream().map(EventBatchSerializer::alone).toList();
    return JSON.writeValueAsBytes(
        new EventBatch(batch.origin(), batch.span(), events, batch.skipped()));
  }

  @Override
  public EventBatch deserialize(int version, byte[] bytes) throws IOException {
    return JSON.readValue(bytes, EventBatch.class);
  }

  /** The event without the rest of the buffer that it shares. */
  private static Event alone(Event event) {
    return new Event(
        event.payload(),
        0,
        event.length(),
        event.offset(),
        event.line(),
        event.headers(),
        event.cells(),
        event.unreadable());
  }
}
