package io.sluice.job;

import io.sluice.events.EventBatch;

/**
 * The type that every source produces. In the job a batch is handed on by reference; it is
 * serialized only where a source is used without the operator that it chains to.
 */
public final class EventBatchTypeInfo extends VersionedTypeInfo<EventBatch> {
  private static final long serialVersionUID = 1L;

  public static final EventBatchTypeInfo INSTANCE = new EventBatchTypeInfo();

  public EventBatchTypeInfo() {
    super(EventBatch.class, EventBatchSerializer::new);
  }
}
