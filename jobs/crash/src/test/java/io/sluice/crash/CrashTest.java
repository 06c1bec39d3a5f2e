package io.sluice.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import io.sluice.crash.Commit.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Strikes real processes with faults while numbered events flow, and then counts the events with
 * pyiceberg. The seed fixes the faults, their order and their delays; the machine, what the job is
 * doing when each comes.
 */
@Tag("services")
class CrashTest {
  private static final long SEED = Long.getLong("sluice.seed", 1);
  private static final int FAULTS = Integer.getInteger("sluice.faults", 12);
  private static final long EVENTS = Long.getLong("sluice.events", 200_000);

  /** Only the faults whose names match. */
  private static final String ONLY = System.getProperty("sluice.only", ".*");

  /** How much more often the faults come that cost no new process and no long wait. */
  private static final int CHEAP = 4;

  @TempDir(cleanup = ON_SUCCESS)
  Path folder;

  @Test
  void losesAndDoublesNothing() throws Exception {
    try (Stage stage = Stage.local(folder, SEED);
        Victim victim = new Victim(stage, SEED)) {
      List<Fault> faults = draw(stage, victim);
      if (FAULTS > 50) {
        victim.archiveClasses();
      }
      for (int i = 0; i < FAULTS; i++) {
        System.out.printf("%tT fault %d: %s%n", now(), i + 1, faults.get(i).name());
        stage.feed.hurryTo(EVENTS * (i + 1) / FAULTS);
        faults.get(i).action().strike();
      }
      victim.recover();

      long events = victim.finish();
      Audit audit = stage.audit(events);
      System.out.printf(
          "%tT seed %d, %d faults, %d processes, %d commits, %d events: %s%n",
          now(), SEED, FAULTS, victim.starts(), stage.commits(), events, audit);
      assertThat(audit).isEqualTo(Audit.flawless(events));
      assertThat(victim.surprises()).isEmpty();
      stage.expect(0, "status", "--audit");
    }
  }

  @Test
  void seesWhatABrokenProtocolLosesAndDoubles() throws Exception {
    try (Stage stage = Stage.local(folder, SEED);
        Victim victim = new Victim(stage, SEED)) {
      CommitFaults faults = new CommitFaults(stage, victim);
      victim.recover();

      // A table takes the files without the entry's number, so the retry adds them again.
      faults.strike(
          Step.EVENTS, commit -> CommitFaults.landUnanswered(commit.with(Commit.APPLIED, "0")));
      victim.recover();

      // An entry counts as finished from its swap on, so nobody rolls it forward.
      faults.strike(
          Step.SWAP,
          commit ->
              CommitFaults.landUnanswered(
                  commit.with(Commit.APPLIED, commit.next().property(Commit.SEQUENCE, ""))));
      victim.recover();

      Audit audit = stage.audit(victim.finish());
      System.out.println("with the protocol broken: " + audit);
      assertThat(audit.duplicated()).isPositive();
      assertThat(audit.lost()).isPositive();
      stage.expect(3, "status", "--audit");
    }
  }

  /** Deals from shuffled decks, so that a run as long as one deck has every kind. */
  private static List<Fault> draw(Stage stage, Victim victim) {
    Random random = new Random(SEED);
    CommitFaults commits = new CommitFaults(stage, victim);
    Outages outages = new Outages(stage, victim, random);
    List<Fault> deck = new ArrayList<>(new Restarts(stage, victim, random).all());
    deck.addAll(outages.brief());
    deck.addAll(outages.lasting());
    for (Step step : Step.values()) {
      deck.addAll(commits.kills(step));
      Collections.nCopies(CHEAP, commits.failures(step)).forEach(deck::addAll);
    }
    deck.removeIf(fault -> !fault.name().matches(ONLY));
    assertThat(deck).as("the faults that match " + ONLY).isNotEmpty();

    List<Fault> drawn = new ArrayList<>();
    while (drawn.size() < FAULTS) {
      Collections.shuffle(deck, random);
      drawn.addAll(deck);
    }
    return drawn;
  }

  private static long now() {
    return System.currentTimeMillis();
  }
}
