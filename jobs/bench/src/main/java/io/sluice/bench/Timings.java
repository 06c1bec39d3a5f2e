package io.sluice.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Durations, and their quantiles. Thread-safe. */
final class Timings {
  private final List<Long> nanos = new ArrayList<>();

  synchronized void add(long duration) {
    nanos.add(duration);
  }

  void addSince(long start) {
    add(System.nanoTime() - start);
  }

  synchronized int count() {
    return nanos.size();
  }

  /** The least duration that this share of them does not exceed. */
  synchronized double millis(double quantile) {
    Collections.sort(nanos);
    return nanos.get((int) Math.ceil(quantile * nanos.size()) - 1) / 1e6;
  }
}
