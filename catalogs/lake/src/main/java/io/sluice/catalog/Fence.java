package io.sluice.catalog;

import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Keeps a file that is being removed as an orphan from ever being committed, whatever the clocks
 * say and however long its writer was paused.
 *
 * <p>The remover lists its candidates, raises the fence above them all, and only then looks which
 * of them are in use. A {@link GuardedOperations guarded commit} fails if the fence has moved since
 * its table was loaded, which covers files written after that. The ledger takes files that were
 * written earlier, so it also {@link #requireAbove compares} their names with its own fence.
 */
public final class Fence {
  private static final String FENCE = "sluice.fence";

  private Fence() {}

  /** Moves the fence, to beyond a time in epoch milliseconds. */
  public static void raise(Table table, long beyond) {
    long height = Math.max(height(table.properties()), beyond) + 1;
    GuardedOperations.commit(
        table,
        properties -> true,
        Map.of(FENCE, Long.toString(height)),
        guarded -> guarded.newFastAppend().commit());
  }

  /** Fails, in a way that a restart gets past, on a file that was begun below the log's fence. */
  public static void requireAbove(Table log, UUID table, String location) {
    if (FileNames.begun(table, location).orElse(Long.MAX_VALUE) < height(log.properties())) {
      throw new Unavailable(
          ("%s waited so long for its commit that maintenance may have removed it. Nothing of this"
                  + " commit was kept; run again. If that recurs, check the machines' clocks and"
                  + " raise maintenance.orphan_age.")
              .formatted(location));
    }
  }

  static long height(Map<String, String> properties) {
    return PropertyUtil.propertyAsLong(properties, FENCE, 0);
  }
}
