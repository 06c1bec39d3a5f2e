package io.sluice.pipeline;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a run does about the sideline with no command.
 *
 * @param autoReplay whether it replays the events whose subject has a new version or revision
 * @param retain how long an event may stay open before it is dropped; null for ever
 */
public record SidelineSettings(boolean autoReplay, @Nullable Duration retain)
    implements Serializable {
  public static final SidelineSettings DEFAULT = new SidelineSettings(true, null);
}
