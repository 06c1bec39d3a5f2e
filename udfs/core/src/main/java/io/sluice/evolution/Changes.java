package io.sluice.evolution;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects changes. One that is found twice is kept once, with all that it breaks. */
final class Changes {
  private final Map<List<String>, Change> found = new LinkedHashMap<>();

  void add(String pointer, String description, boolean breaksProducers, boolean breaksReaders) {
    found.merge(
        List.of(pointer, description),
        new Change(pointer, description, breaksProducers, breaksReaders),
        (known, again) ->
            new Change(
                pointer,
                description,
                known.breaksProducers() || breaksProducers,
                known.breaksReaders() || breaksReaders));
  }

  /** A change after which fewer events are valid. */
  void narrowed(String pointer, String description) {
    add(pointer, description, true, false);
  }

  /** A change after which more events are valid. */
  void widened(String pointer, String description) {
    add(pointer, description, false, true);
  }

  List<Change> list() {
    return List.copyOf(found.values());
  }
}
