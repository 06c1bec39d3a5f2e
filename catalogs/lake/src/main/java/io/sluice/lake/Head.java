package io.sluice.lake;

import io.sluice.catalog.GuardedOperations;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;

/**
 * The ledger's state, which the properties of {@code sluice.ingest_log} hold.
 *
 * @param sequence that of the last recorded entry; 0 before the first
 * @param pipeline whose entry that is
 * @param entries for each pipeline, the location of its last entry
 */
record Head(Table log, long sequence, String pipeline, Map<String, String> entries) {
  private static final String FORMAT = "sluice.ledger.format";
  private static final String SEQUENCE = "sluice.ledger.sequence";
  private static final String PIPELINE = "sluice.ledger.pipeline";
  private static final String ENTRY = "sluice.ledger.entry.";

  static Head of(Table log) {
    Map<String, String> properties = log.properties();
    Stored.requireKnown(PropertyUtil.propertyAsLong(properties, FORMAT, 0), "the lake's ledger");
    return new Head(
        log,
        sequence(properties),
        properties.getOrDefault(PIPELINE, ""),
        PropertyUtil.propertiesWithPrefix(properties, ENTRY));
  }

  /** Records the next entry; false if another was recorded first. */
  boolean swap(Entry next, String location) {
    next.tables().forEach(files -> files.requireAboveFence(log));
    return GuardedOperations.commit(
        log,
        properties -> sequence(properties) == sequence,
        Map.of(
            FORMAT,
            Integer.toString(Stored.FORMAT),
            SEQUENCE,
            Long.toString(next.sequence()),
            PIPELINE,
            next.pipeline(),
            ENTRY + next.pipeline(),
            location),
        table -> table.newFastAppend().commit());
  }

  private static long sequence(Map<String, String> properties) {
    return PropertyUtil.propertyAsLong(properties, SEQUENCE, 0);
  }
}
