package io.sluice.events;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How many events had each outcome. Always: read = written + sidelined + skipped. Whatever events
 * say, the number of keys stays bounded.
 */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_CAUSES = 1000;

  private final LinkedHashMap<Key, Counts> counts = new LinkedHashMap<>();
  private final LinkedHashMap<CauseKey, Occurrences> causes = new LinkedHashMap<>();

  /** A subject and version; a part is null where events named no registered one. */
  public record Key(@Nullable String subject, @Nullable String version) implements Serializable {
    public static final Key NONE = new Key(null, null);
  }

  /**
   * The outcomes under one key.
   *
   * @param unfilled of the written, rows with a value that an older column could not take
   */
  public record Counts(
      long conforms, long cast, long flagged, long sidelined, long skipped, long unfilled)
      implements Serializable {
    public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0);

    public long written() {
      return conforms + cast + flagged;
    }

    public long read() {
      return written() + sidelined + skipped;
    }

    public Counts plus(Counts other) {
      return new Counts(
          conforms + other.conforms,
          cast + other.cast,
          flagged + other.flagged,
          sidelined + other.sidelined,
          skipped + other.skipped,
          unfilled + other.unfilled);
    }
  }

  /** What sidelined events have in common. */
  public record CauseKey(
      @Nullable String subject, @Nullable String version, Reason reason, @Nullable String path)
      implements Serializable {}

  /** How often a cause arose, with the first message as an example. */
  public record Occurrences(long count, String message) implements Serializable {}

  public void add(Key key, Counts more) {
    counts.merge(key, more, Counts::plus);
  }

  /** Past a thousand distinct causes, new ones are counted by their reason alone. */
  public void add(CauseKey key, Occurrences more) {
    boolean room = causes.size() < MAX_CAUSES || causes.containsKey(key);
    causes.merge(
        room ? key : new CauseKey(null, null, key.reason(), null),
        more,
        (a, b) -> new Occurrences(a.count() + b.count(), a.message()));
  }

  public void add(Tally other) {
    other.counts.forEach(this::add);
    other.causes.forEach(this::add);
  }

  public Map<Key, Counts> counts() {
    return Collections.unmodifiableMap(counts);
  }

  public Map<CauseKey, Occurrences> causes() {
    return Collections.unmodifiableMap(causes);
  }

  public Counts total() {
    return counts.values().stream().reduce(Counts.ZERO, Counts::plus);
  }
}
