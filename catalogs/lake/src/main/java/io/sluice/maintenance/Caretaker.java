package io.sluice.maintenance;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.lake.Lake;
import io.sluice.settings.MaintenanceSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Maintains a lake in rounds, on a thread of its own. Commits never wait for it, and its problems
 * are logged and met again in the next round.
 */
public final class Caretaker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Caretaker.class);

  /** Looking for orphans lists every file, and only a failed job leaves any. */
  private static final Duration BETWEEN_SWEEPS = Duration.ofHours(6);

  private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);

  private final MaintenanceSettings settings;
  private final Maintenance maintenance;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread = new Thread(this::work, "sluice-maintenance");
  private Instant nextSweep = Instant.MIN;

  private Caretaker(Lake lake, MaintenanceSettings settings) {
    this.settings = settings;
    this.maintenance =
        new Maintenance(lake, settings, Effort.SPARING, () -> closed.getCount() == 0);
  }

  /** The first round is one interval away. The lake must stay open until this is closed. */
  public static Caretaker start(Lake lake, MaintenanceSettings settings) {
    Caretaker caretaker = new Caretaker(lake, settings);
    caretaker.thread.setDaemon(true);
    caretaker.thread.start();
    return caretaker;
  }

  private void work() {
    try {
      while (!closed.await(settings.interval().toMillis(), MILLISECONDS)) {
        round();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void round() {
    boolean sweep = Instant.now().isAfter(nextSweep);
    try {
      maintenance.run(sweep, Caretaker::log);
      if (sweep) {
        nextSweep = Instant.now().plus(BETWEEN_SWEEPS);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.warn("Maintenance will try again: {}", e.toString());
    }
  }

  private static void log(Maintenance.Report report) {
    if (report.problem() != null) {
      LOG.warn("Maintenance will try again: {}", report.problem());
    } else if (report.changedAnything()) {
      LOG.info("Maintained: {}", report);
    }
  }

  /** Ends the round at the next file. */
  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(TIME_TO_STOP.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
