package io.sluice.lake;

import io.sluice.events.Event;
import io.sluice.events.Sidelined;
import java.io.Serializable;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code sluice.sidelined}.
 *
 * @param since when the event was first sidelined
 */
public record SidelineEntry(
    Sidelined sidelined, String pipeline, Reader reader, Instant since, State state) {
  /**
   * The source that read the event, so that it can be replayed when that is gone.
   *
   * @param identify the source's setting of that name, as JSON
   */
  public record Reader(String name, String identify) implements Serializable {}

  /** Whether the event still waits. */
  public enum Status {
    OPEN,
    REPLAYED,
    DROPPED;

    private final String text = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
      return text;
    }
  }

  /**
   * What has been done about the event.
   *
   * @param at when it was replayed, dropped or last tried; null if never
   * @param replayedAs the version that its row has
   */
  public record State(
      Status status, @Nullable Instant at, @Nullable String replayedAs, @Nullable String note) {
    public static final State NEW = new State(Status.OPEN, null, null, null);
  }

  public Sidelined.Cause cause() {
    return sidelined.cause();
  }

  /** The file that holds the bytes of an oversized event. */
  public @Nullable String payloadFile() {
    Event.Unreadable why = sidelined.event().unreadable();
    return why == null ? null : why.payloadFile();
  }

  /** The entry of an event that was judged again, and still has no row. */
  public SidelineEntry refused(Sidelined again, Instant at) {
    Sidelined same =
        new Sidelined(
            sidelined.origin(), sidelined.event(), again.cause(), again.registrySequence());
    return new SidelineEntry(same, pipeline, reader, since, new State(Status.OPEN, at, null, null));
  }

  /** The entry of an event that has its row. The row holds the content from now on. */
  public SidelineEntry replayed(String subject, String version, Instant at) {
    Sidelined.Cause was = cause();
    return emptied(
        new Sidelined.Cause(
            subject,
            was.version(),
            was.revision(),
            was.reason(),
            was.path(),
            was.value(),
            was.message()),
        new State(Status.REPLAYED, at, version, null));
  }

  /** The entry without the event's content, or any text that may quote it. */
  public SidelineEntry dropped(@Nullable String note, Instant at) {
    Sidelined.Cause was = cause();
    return emptied(
        new Sidelined.Cause(
            was.subject(), was.version(), was.revision(), was.reason(), was.path(), null, ""),
        new State(Status.DROPPED, at, null, note));
  }

  private SidelineEntry emptied(Sidelined.Cause cause, State next) {
    Event was = sidelined.event();
    Event place = Event.json(new byte[0], 0, 0, was.offset(), was.line());
    return new SidelineEntry(
        new Sidelined(sidelined.origin(), place, cause, sidelined.registrySequence()),
        pipeline,
        reader,
        since,
        next);
  }
}
