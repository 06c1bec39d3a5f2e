package io.sluice.settings;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a lake is kept tidy.
 *
 * @param automatic whether a stream does it by itself
 * @param interval how long a stream pauses between rounds
 * @param smallFileBytes a data file below this size is worth merging
 * @param orphanAge how old a file that was never committed must be before it is removed
 * @param snapshotAge how long snapshots are kept; null to go by each table's own property
 * @param snapshots how many are kept whatever their age; null likewise
 */
public record MaintenanceSettings(
    boolean automatic,
    Duration interval,
    int smallFileBytes,
    Duration orphanAge,
    @Nullable Duration snapshotAge,
    @Nullable Integer snapshots)
    implements Serializable {

  public static final MaintenanceSettings DEFAULT =
      new MaintenanceSettings(
          true, Duration.ofMinutes(1), 16 << 20, Duration.ofDays(1), null, null);
}
