package io.sluice.server.workers;

import io.sluice.errors.Failure;
import io.sluice.registry.Outcome;
import io.sluice.registry.Submission;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.plan.Publication;
import io.sluice.registry.queue.JobQueue;
import io.sluice.registry.queue.Rebuilds;
import io.sluice.registry.store.Store;
import io.sluice.revision.Revision;
import io.sluice.settings.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The threads that build schemas, so that no request's thread does. */
public final class Workers implements AutoCloseable {
  /** How soon work that another server has queued is noticed. */
  private static final Duration POLL = Duration.ofMillis(200);

  private static final Duration PUBLISH_INTERVAL = Duration.ofSeconds(1);
  private static final Duration JOBS_KEPT = Duration.ofDays(7);

  private final Store store;
  private final JobQueue jobs;
  private final Rebuilds rebuilds;
  private final Worker registrar;
  private final Worker rebuilder;
  private final Worker backfiller;
  private final List<Worker> started = new ArrayList<>();
  private final ExecutorService trials = Executors.newSingleThreadExecutor();

  /** Opens, and is replaced, each time that a job ends here. */
  private volatile CountDownLatch jobEnded = new CountDownLatch(1);

  private long published;

  public Workers(Store store, Limits limits, Duration backfillInterval) {
    this.store = store;
    this.jobs = new JobQueue(store, limits);
    this.rebuilds = new Rebuilds(store, limits);
    registrar = new Worker("registrar", POLL, this::register);
    rebuilder = new Worker("rebuilder", POLL, this::rebuild);
    backfiller = new Worker("backfiller", backfillInterval, this::backfill);
  }

  public void start(Consumer<List<Revision>> onNewRevisions) {
    Worker publisher = new Worker("publisher", PUBLISH_INTERVAL, () -> publish(onNewRevisions));
    started.addAll(List.of(registrar, rebuilder, backfiller, publisher));
    started.forEach(Worker::start);
  }

  /** Gives the job's id once the job is stored. */
  public long queue(Publication publication) {
    return queued(jobs.add(publication));
  }

  public long queue(Submission submission) {
    return queued(jobs.add(submission));
  }

  public Optional<JobQueue.Job> job(long id) {
    return jobs.job(id);
  }

  /** A job's outcome; empty if it is still pending after the wait. */
  public Optional<Outcome> await(long id, Duration wait) throws InterruptedException {
    long deadline = System.nanoTime() + wait.toNanos();
    while (true) {
      CountDownLatch next = jobEnded;
      Optional<Outcome> outcome = jobs.job(id).map(JobQueue.Job::outcome);
      if (outcome.isPresent() || System.nanoTime() - deadline >= 0) {
        return outcome;
      }
      boolean unused = next.await(POLL.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  /** Runs a build that writes nothing, one at a time. */
  public <T> T trial(Supplier<T> build) {
    try {
      return CompletableFuture.supplyAsync(build, trials).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new Failure("the schema could not be built", e);
    }
  }

  /** Has the index checked now, and not at the next tick. */
  public void backfillNow() {
    backfiller.wake();
  }

  public long pendingJobs() {
    return jobs.pending();
  }

  public long pendingRebuilds() {
    return rebuilds.pending();
  }

  @Override
  public void close() {
    trials.shutdown();
    try {
      for (Worker worker : started) {
        worker.stop();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private long queued(long id) {
    registrar.wake();
    return id;
  }

  private boolean register() {
    if (!jobs.runNext()) {
      return false;
    }
    CountDownLatch ended = jobEnded;
    jobEnded = new CountDownLatch(1);
    ended.countDown();
    return true;
  }

  private boolean rebuild() {
    boolean found = rebuilds.findDependants();
    return rebuilds.runSome() || found;
  }

  private boolean backfill() {
    if (rebuilds.backfill() > 0) {
      rebuilder.wake();
    }
    jobs.forget(Instant.now().minus(JOBS_KEPT));
    return false;
  }

  private boolean publish(Consumer<List<Revision>> onNewRevisions) {
    Contents contents = store.mirror().contents();
    if (contents.sequence() > published) {
      onNewRevisions.accept(store.mirror().log(contents));
      published = contents.sequence();
    }
    return false;
  }
}
