package io.sluice.crash;

import io.sluice.crash.Commit.Step;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;

/** Faults at the very moment of one of the ledger's steps, struck from within the catalog. */
record CommitFaults(Stage stage, Victim victim) {
  /** Those that the job's process outlives. */
  List<Fault> failures(Step step) {
    return List.of(
        new Fault("error before " + step, () -> strike(step, commit -> unknown())),
        new Fault("unknown outcome of " + step, () -> strike(step, CommitFaults::landUnanswered)),
        new Fault("error after " + step, () -> strike(step, CommitFaults::landAndDeny)),
        new Fault(step + " lands late, before its retry", () -> late(step, true)),
        new Fault(step + " lands late, after its retry", () -> late(step, false)));
  }

  List<Fault> kills(Step step) {
    return List.of(
        new Fault("kill before " + step, () -> killBefore(step)),
        new Fault("kill after " + step, () -> killAfter(step)),
        new Fault(step + " lands after a kill and a restart", () -> outlive(step)));
  }

  Commit strike(Step step, Consumer<Commit> instead) {
    CompletableFuture<Commit> sprung = stage.catalog.trap(commit -> commit.is(step), instead);
    victim.until(sprung::isDone);
    return sprung.join();
  }

  Commit killBefore(Step step) {
    return strike(
        step,
        commit -> {
          victim.kill();
          unknown();
        });
  }

  private void killAfter(Step step) {
    strike(
        step,
        commit -> {
          try {
            commit.land();
          } finally {
            victim.kill();
          }
        });
  }

  private void late(Step step, boolean first) {
    CompletableFuture<CompletableFuture<Commit>> retried = new CompletableFuture<>();
    strike(
        step,
        held -> {
          retried.complete(raceWithNext(held, first));
          unknown();
        });
    victim.until(retried.join()::isDone);
  }

  /**
   * The next process has read the ledger by the time that the dead one's commit lands. If that was
   * a swap, the two are as two jobs, and the live one may have to stop.
   */
  private void outlive(Step step) {
    CompletableFuture<Commit> raced = raceWithNext(killBefore(step), true);
    victim.until(raced::isDone);
    if (step == Step.SWAP) {
      long before = stage.commits();
      Program job = victim.release();
      try (job) {
        Pause.patiently().until(() -> !job.isAlive() || stage.commits() > before + 2);
        if (!job.isAlive() && !job.output().contains(Victim.SECOND_JOB)) {
          victim.surprise(job);
        }
      }
    }
  }

  private CompletableFuture<Commit> raceWithNext(Commit held, boolean heldFirst) {
    return stage.catalog.trap(
        next -> next.table().equals(held.table()),
        next -> {
          if (!heldFirst) {
            next.land();
          }
          try {
            held.land();
          } catch (CommitFailedException overtaken) {
            // Nobody is waiting for the answer.
          }
          if (heldFirst) {
            next.land();
          }
        });
  }

  static void landUnanswered(Commit commit) {
    commit.land();
    unknown();
  }

  /** As when a proxy repeats a request, and passes on the second answer. */
  private static void landAndDeny(Commit commit) {
    commit.land();
    throw new CommitFailedException("struck by the test");
  }

  @SuppressWarnings("DoNotCallSuggester") // Throwing is the fault.
  static void unknown() {
    throw new CommitStateUnknownException(new IOException("struck by the test"));
  }
}
