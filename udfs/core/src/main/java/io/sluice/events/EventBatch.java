package io.sluice.events;

import java.util.List;

/**
 * Consecutive events of one file, partition or table. A batch with no events still moves the
 * position on.
 *
 * @param skipped blank lines, skipped rows and tombstones within the span
 */
public record EventBatch(Origin origin, Span span, List<Event> events, int skipped) {}
