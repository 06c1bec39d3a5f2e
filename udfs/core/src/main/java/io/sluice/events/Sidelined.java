package io.sluice.events;

import org.jspecify.annotations.Nullable;

/** An event that cannot become a row, with all that its replay needs. */
public record Sidelined(Origin origin, Event event, Cause cause) {

  /**
   * What stopped the event.
   *
   * @param version the label as registered, or as the event gave it if it is unknown
   * @param revision the number of the revision that judged the event; 0 if none did
   * @param path a JSON Pointer into the event's payload
   * @param value the JSON text of the value at the path, shortened if long
   */
  public record Cause(
      @Nullable String subject,
      @Nullable String version,
      int revision,
      Reason reason,
      @Nullable String path,
      @Nullable String value,
      String message) {}
}
