package io.sluice.bench;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Reads random versions' validation schemas at a fixed rate. Each read is timed from when it was
 * due, so a stall counts against every read that it delays.
 */
final class IndexReads {
  /** As many as the JDK keeps open to one server. */
  private static final int CONNECTIONS = 5;

  private IndexReads() {}

  static Timings measure(Server server, List<String> paths, int rate, int seconds)
      throws InterruptedException, ExecutionException {
    Timings unused = run(server, paths, rate, seconds, 1);
    return run(server, paths, rate, seconds, 2);
  }

  private static Timings run(Server server, List<String> paths, int rate, int seconds, long seed)
      throws InterruptedException, ExecutionException {
    int[] choices = new Random(seed).ints((long) rate * seconds, 0, paths.size()).toArray();
    Timings timings = new Timings();
    AtomicInteger next = new AtomicInteger();
    long start = System.nanoTime();
    Callable<Void> client =
        () -> {
          for (int i = next.getAndIncrement(); i < choices.length; i = next.getAndIncrement()) {
            long due = start + TimeUnit.SECONDS.toNanos(i) / rate;
            while (System.nanoTime() - due < 0) {
              LockSupport.parkNanos(due - System.nanoTime());
            }
            server.read(paths.get(choices[i]));
            timings.addSince(due);
          }
          return null;
        };
    ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);
    try {
      for (Future<Void> done : clients.invokeAll(Collections.nCopies(CONNECTIONS, client))) {
        done.get();
      }
    } finally {
      clients.shutdownNow();
    }
    return timings;
  }
}
