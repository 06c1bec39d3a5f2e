package io.sluice.server.workers;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats a step while it finds work, and then pauses. It outlives any error. */
final class Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final Duration LAST_STEP = Duration.ofSeconds(30);

  private final Duration pause;
  private final BooleanSupplier step;
  private final Thread thread;
  private final Semaphore alarm = new Semaphore(0);
  private volatile boolean stopped;
  private boolean failing;

  Worker(String name, Duration pause, BooleanSupplier step) {
    this.pause = pause;
    this.step = step;
    this.thread = new Thread(this::run, "registry-" + name);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Cuts the current or the next pause short. */
  void wake() {
    alarm.release();
  }

  /** Lets the step that is under way end. */
  void stop() throws InterruptedException {
    stopped = true;
    wake();
    thread.join(LAST_STEP.toMillis());
  }

  private void run() {
    try {
      while (!stopped) {
        if (!step() && alarm.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
          alarm.drainPermits();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean step() {
    try {
      boolean more = step.getAsBoolean();
      if (failing) {
        LOG.info("{} works again", thread.getName());
      }
      failing = false;
      return more;
    } catch (RuntimeException | Error e) {
      if (!failing) {
        LOG.error("{} has failed, and keeps trying", thread.getName(), e);
      }
      failing = true;
      return false;
    }
  }
}
