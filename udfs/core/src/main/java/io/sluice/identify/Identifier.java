package io.sluice.identify;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.identify.Identity.Framing;
import io.sluice.json.Tape;
import io.sluice.revision.Revisions;
import io.sluice.schema.Label;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells what one source's events are. Used by one thread. */
public final class Identifier {
  /** Confluent's wire format: a zero byte, then the schema's id in four. */
  private static final int WIRE_HEADER = 1 + Integer.BYTES;

  private static final Identity NOT_WIRE_FORMAT =
      new Identity.Unidentified(
          "the event is not in Confluent's wire format, which starts with a zero byte and an id");

  private final Revisions revisions;
  private final Runnable catchUp;
  private final Lookup lookup;
  private final List<NamedWay> named = new ArrayList<>();
  private final Map<Integer, Identity> byId = new HashMap<>();
  private final List<Identify.Way> ways;
  private final boolean wireFormat;
  private final boolean readsOrigin;
  private List<FieldPath> fields = List.of();
  private long generation = -1;
  private @Nullable Origin lastOrigin;

  /**
   * @param catchUp applies what the registry has to {@code revisions}; run when an event names
   *     something unknown
   */
  public Identifier(Identify identify, Revisions revisions, Runnable catchUp) {
    this(identify, revisions, catchUp, null);
  }

  /** One that holds events to a given version of their subjects, unless that is null. */
  public Identifier(
      Identify identify, Revisions revisions, Runnable catchUp, @Nullable Label heldTo) {
    this.revisions = revisions;
    this.catchUp = catchUp;
    this.lookup = new Lookup(revisions, heldTo);
    this.ways = identify.ways();
    for (Identify.Way way : ways) {
      if (way instanceof Identify.Named byName) {
        NamedWay next = new NamedWay(byName, fields, lookup);
        named.add(next);
        fields = next.framing().fields();
      }
    }
    wireFormat = named.size() < ways.size();
    readsOrigin =
        identify.reads(
            piece ->
                piece.kind() == Identify.Piece.Kind.PATH
                    || piece.kind() == Identify.Piece.Kind.TOPIC);
  }

  /** Of two identities, the one that says more; the first if they say as much. */
  static Identity better(Identity first, Identity second) {
    return rank(second) > rank(first) ? second : first;
  }

  private static int rank(Identity identity) {
    if (identity instanceof Identity.Unknown unknown) {
      return unknown.latest() == null ? 1 : 2;
    }
    return identity instanceof Identity.Known ? 3 : 0;
  }

  /** Every field that may be read to identify an event. */
  public List<FieldPath> fields() {
    return fields;
  }

  /** How many of an event's bytes come before its JSON. */
  public int prefixLength(Event event) {
    boolean framed =
        wireFormat && event.length() >= WIRE_HEADER && event.bytes()[event.start()] == 0;
    return framed ? WIRE_HEADER : 0;
  }

  /**
   * The identity from the first way that names a registered version.
   *
   * @param root the event's node, or {@link Tape#NONE} if it could not be read
   */
  public Identity identify(Origin origin, Event event, Tape tape, int root) {
    Identity best = null;
    int nextNamed = 0;
    for (int i = 0; i < ways.size() && !(best instanceof Identity.Known); i++) {
      NamedWay way = ways.get(i) instanceof Identify.Named ? named.get(nextNamed++) : null;
      Identity identity = attempt(way, origin, event, tape, root);
      if (identity instanceof Identity.Unknown) {
        catchUp.run();
        identity = attempt(way, origin, event, tape, root);
      }
      best = best == null ? identity : better(best, identity);
    }
    return Objects.requireNonNull(best);
  }

  private Identity attempt(
      @Nullable NamedWay way, Origin origin, Event event, Tape tape, int root) {
    forgetIfStale(origin);
    if (way != null) {
      return way.identify(origin, event, tape, root);
    }
    if (prefixLength(event) == 0) {
      return NOT_WIRE_FORMAT;
    }
    int id = ByteBuffer.wrap(event.bytes()).getInt(event.start() + 1);
    return revisions.withId(id) == null
        ? lookup.byId(id, Framing.WHOLE)
        : byId.computeIfAbsent(id, known -> lookup.byId(known, Framing.WHOLE));
  }

  @SuppressWarnings("ReferenceEquality") // A batch's events share one origin.
  private void forgetIfStale(Origin origin) {
    boolean moved = origin != lastOrigin && (readsOrigin || origin.csv() != null || wasCsv());
    lastOrigin = origin;
    if (moved || generation != revisions.generation()) {
      generation = revisions.generation();
      named.forEach(NamedWay::forget);
      byId.clear();
    }
  }

  private boolean wasCsv() {
    return lastOrigin != null && lastOrigin.csv() != null;
  }
}
