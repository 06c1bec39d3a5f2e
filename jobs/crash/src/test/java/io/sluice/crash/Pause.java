package io.sluice.crash;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Ways to wait. */
final class Pause {
  private Pause() {}

  static void millis(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Waits in the caller's thread, and far longer than even a busy machine needs. */
  static ConditionFactory patiently() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(6))
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
