package io.sluice.crash;

import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** A change of one table that the catalog has been asked for, and has not yet made. */
record Commit(String table, TableOperations real, TableMetadata base, TableMetadata next) {
  static final String LOG = "sluice.ingest_log";
  static final String SEQUENCE = "sluice.ledger.sequence";
  static final String APPLIED = "sluice.ledger.applied";

  /** The ledger's steps, in their order. */
  enum Step {
    SWAP,
    EVENTS,
    SIDELINE,
    LOG
  }

  boolean is(Step step) {
    return switch (step) {
      case SWAP -> changes(SEQUENCE);
      case EVENTS -> changes(APPLIED) && table.startsWith("events.");
      case SIDELINE -> changes(APPLIED) && table.equals("sluice.sidelined");
      case LOG -> changes(APPLIED) && table.equals(LOG);
    };
  }

  /** Makes the change, or throws if another has come first. */
  void land() {
    real.commit(base, next);
  }

  Commit with(String property, String value) {
    TableMetadata changed =
        TableMetadata.buildFrom(next).setProperties(Map.of(property, value)).build();
    return new Commit(table, real, base, changed);
  }

  private boolean changes(String property) {
    return !Objects.equals(base.properties().get(property), next.properties().get(property));
  }
}
