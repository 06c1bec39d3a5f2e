package io.sluice.files;

import io.sluice.events.Span;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How the reading of a split went.
 *
 * @param name the file's name
 * @param covered the joined spans of the batches that were given out
 * @param unfinished whether the file's end was left until it has settled
 * @param problem why some of the split was not read, and how to go on
 */
public record Outcome(
    String name, @Nullable Span covered, boolean unfinished, @Nullable String problem)
    implements Serializable {}
