package io.sluice.patterns;

/** The time that one match may take. A match that does little work never reads the clock. */
final class Budget {
  private static final int WORK_BETWEEN_CHECKS = 50_000;

  private long nanos;
  private long started;
  private boolean running;
  private int work;

  void reset(long budgetNanos) {
    nanos = budgetNanos;
    running = false;
    work = 0;
  }

  void spend(int amount) {
    work += amount;
    if (work < WORK_BETWEEN_CHECKS) {
      return;
    }
    work = 0;
    if (!running) {
      running = true;
      started = System.nanoTime();
    } else if (System.nanoTime() - started > nanos) {
      throw PatternTimeout.after(nanos);
    }
  }
}
