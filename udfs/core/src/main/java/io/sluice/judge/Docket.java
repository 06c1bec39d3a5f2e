package io.sluice.judge;

import com.google.common.collect.MapMaker;
import io.sluice.events.Tally;
import io.sluice.patterns.EcmaPattern;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.rows.Destination;
import io.sluice.rows.RowBatch;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a plan and a shelf for each revision in use, within a bound on memory. */
final class Docket {
  /** Past this, shelves give their buffers back when they are emptied. */
  private static final long KEPT_BYTES = 48 << 20;

  /** Past this, rows are handed on before their batch of events ends. */
  private static final long FULL_BYTES = 8 << 20;

  /** What is kept for one revision. */
  static final class Entry {
    final Revision revision;
    final Shelf shelf;
    private SoftReference<Plan> plan = new SoftReference<>(null);
    private long generation;
    private long kept;

    private Entry(Revision revision, Revisions revisions) {
      this.revision = revision;
      String version = revision.version().toString();
      this.shelf =
          new Shelf(
              version,
              new Tally.Key(revision.subject(), version),
              Destination.of(revision, revisions));
      this.generation = revisions.generation();
    }
  }

  private final Revisions revisions;
  private final Map<Tally.Key, Entry> entries = new HashMap<>();
  private final List<Entry> filled = new ArrayList<>();
  private final Map<Tally.Key, Shelf> unknown = new HashMap<>();

  /** Schemas share most of their patterns, and a pattern learns as it matches. */
  private final Map<String, EcmaPattern> patterns = new MapMaker().weakValues().makeMap();

  private @Nullable Entry last;
  private long kept;
  private long shelved;

  Docket(Revisions revisions) {
    this.revisions = revisions;
  }

  @SuppressWarnings("ReferenceEquality") // Revisions are large, and each is held once.
  Entry of(Revision revision) {
    Entry entry = last;
    if (entry == null || entry.revision != revision) {
      Tally.Key key = new Tally.Key(revision.subject(), revision.version().toString());
      entry = entries.get(key);
      if (entry == null || entry.revision != revision) {
        entry = new Entry(revision, revisions);
        Entry replaced = entries.put(key, entry);
        kept -= replaced == null ? 0 : replaced.kept;
      }
      last = entry;
    }
    return entry;
  }

  /** Compiled again if memory ran short. */
  Plan plan(Entry entry) {
    Plan compiled = entry.plan.get();
    if (compiled == null) {
      compiled = new Plan(entry.revision, patterns);
      entry.plan = new SoftReference<>(compiled);
    }
    return compiled;
  }

  /** The shelf that is about to get a row of this {@link RowSize}. */
  Shelf shelf(Entry entry, long rowSize) {
    shelved += rowSize;
    if (entry.shelf.isEmpty()) {
      filled.add(entry);
      if (entry.generation != revisions.generation()) {
        entry.generation = revisions.generation();
        entry.shelf.moveTo(Destination.of(entry.revision, revisions));
      }
    }
    return entry.shelf;
  }

  /** The shelf for a version that the subject of {@code latest} does not have. */
  Shelf shelf(Revision latest, String version) {
    return unknown.computeIfAbsent(
        new Tally.Key(latest.subject(), version),
        key -> Shelf.unknown(latest.subject(), version, Destination.of(latest, revisions)));
  }

  boolean isFull() {
    return shelved > FULL_BYTES;
  }

  /** Hands on every row, and counts them. */
  void empty(Consumer<RowBatch> rows, Tally tally) {
    for (Entry entry : filled) {
      entry.shelf.empty(rows, tally);
      kept -= entry.kept;
      entry.kept = entry.shelf.capacity();
      if (kept + entry.kept > KEPT_BYTES) {
        entry.shelf.release();
        entry.kept = 0;
      }
      kept += entry.kept;
    }
    filled.clear();
    shelved = 0;
    unknown.values().forEach(shelf -> shelf.empty(rows, tally));
    unknown.clear();
  }
}
