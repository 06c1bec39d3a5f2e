package io.sluice.judge;

import io.sluice.json.Tape;
import org.jspecify.annotations.Nullable;

/**
 * One plan's precedents, by {@link Tape#fingerprint}. One costs several judgments to make, so it is
 * made only for an outline that recurs, and is replaced only after a run of misses.
 */
final class Precedents {
  private static final int BITS = 8;
  private static final int MAX_NODES = 4096;

  /** A few nodes can stand for millions of null columns, and each takes a step. */
  private static final int MAX_ROW_BYTES = 1 << 17;

  private static final int MAX_ENTRIES = 1 << 17;
  private static final int PATIENCE = 16;

  private @Nullable Place[] places = {};
  private int entries;
  private int unplaced;

  private static final class Place {
    @Nullable Precedent precedent;
    int entries;
    int fingerprint;
    int lastMissed;
    int misses;
  }

  /** The precedent that a tape most likely follows. */
  @Nullable Precedent find(int fingerprint) {
    Place place = places.length == 0 ? null : places[index(fingerprint)];
    return place != null && place.fingerprint == fingerprint ? place.precedent : null;
  }

  /** Notes that the precedent for a fingerprint was of use. */
  void followed(int fingerprint) {
    place(fingerprint).misses = 0;
  }

  /** Notes a conforming event that followed no precedent, and says whether it should set one. */
  boolean wants(int fingerprint, int nodes, long rowBytes) {
    if (nodes > MAX_NODES
        || rowBytes > MAX_ROW_BYTES
        || (places.length == 0 && ++unplaced < PATIENCE)) {
      return false;
    }
    Place place = place(fingerprint);
    boolean recurs = place.lastMissed == fingerprint;
    place.lastMissed = fingerprint;
    return recurs
        && entries - place.entries < MAX_ENTRIES
        && (place.precedent == null || ++place.misses >= PATIENCE);
  }

  void put(int fingerprint, Precedent precedent) {
    Place place = place(fingerprint);
    entries -= place.entries;
    place.entries = precedent.entries();
    entries += place.entries;
    place.precedent = precedent;
    place.fingerprint = fingerprint;
    place.misses = 0;
  }

  private Place place(int fingerprint) {
    if (places.length == 0) {
      places = new Place[1 << BITS];
    }
    Place place = places[index(fingerprint)];
    if (place == null) {
      place = new Place();
      places[index(fingerprint)] = place;
    }
    return place;
  }

  private static int index(int fingerprint) {
    return (fingerprint * 0x9E3779B9) >>> (Integer.SIZE - BITS);
  }
}
