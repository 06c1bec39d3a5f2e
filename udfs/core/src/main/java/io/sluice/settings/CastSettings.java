package io.sluice.settings;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What unlocks the casts that would otherwise be guesses. Null means not set.
 *
 * @param dateFormat {@link java.time.format.DateTimeFormatter} patterns, tried in order
 * @param timeZone the zone of times that have no offset
 * @param epoch the unit of times that are bare numbers
 * @param locale a language tag, which settles separators and month names
 * @param unit a sign to strip from numbers, such as {@code %}
 * @param placeholders texts that mean no value, beside the built-in ones
 */
public record CastSettings(
    @Nullable List<String> dateFormat,
    @Nullable String timeZone,
    @Nullable Epoch epoch,
    @Nullable String locale,
    @Nullable String unit,
    @Nullable List<String> placeholders)
    implements Serializable {
  public static final CastSettings NONE = new CastSettings(null, null, null, null, null, null);

  /** The unit of a count since 1970. */
  public enum Epoch {
    SECONDS,
    MILLIS,
    MICROS
  }
}
