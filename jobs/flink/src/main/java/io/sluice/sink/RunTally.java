package io.sluice.sink;

import io.sluice.events.Span;
import io.sluice.events.Tally;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;
import org.apache.flink.api.common.accumulators.Accumulator;

/**
 * The tally of what a run sends to the committer. The latest deliveries are kept apart, so that a
 * restore can forget those that never reached the ledger, whose events will be counted again.
 *
 * <p>Flink copies accumulators from another thread, hence the locks.
 */
final class RunTally implements Accumulator<Tally, Tally> {
  private static final long serialVersionUID = 1L;

  private Tally settled = new Tally();
  private final ArrayDeque<Sent> recent = new ArrayDeque<>();
  private long lastCompleted;

  /** A delivery is recorded whole or not at all, so one of its spans stands for it. */
  private record Sent(long checkpoint, Span witness, Tally tally) implements Serializable {
    boolean isWithin(Span recorded) {
      return recorded.source().equals(witness.source())
          && recorded.generation() == witness.generation()
          && recorded.from() <= witness.from()
          && recorded.to() >= witness.to();
    }
  }

  synchronized void sent(long checkpoint, List<Span> spans, Tally tally) {
    spans.stream()
        .filter(span -> span.to() > span.from())
        .findFirst()
        .ifPresentOrElse(span -> recent.add(new Sent(checkpoint, span, tally)), () -> add(tally));
  }

  /** The committer finishes with one checkpoint before it lets the next complete. */
  synchronized void completed(long checkpoint) {
    while (!recent.isEmpty() && recent.getFirst().checkpoint() <= lastCompleted) {
      add(recent.removeFirst().tally());
    }
    lastCompleted = checkpoint;
  }

  /** After a restore, keeps only what the ledger has. */
  synchronized void settle(List<Span> positions) {
    recent.stream()
        .filter(sent -> positions.stream().anyMatch(sent::isWithin))
        .forEach(sent -> add(sent.tally()));
    recent.clear();
  }

  @Override
  public synchronized void add(Tally more) {
    settled.add(more);
  }

  @Override
  public synchronized Tally getLocalValue() {
    Tally sum = new Tally();
    sum.add(settled);
    recent.forEach(sent -> sum.add(sent.tally()));
    return sum;
  }

  @Override
  public synchronized void resetLocal() {
    settled = new Tally();
    recent.clear();
  }

  @Override
  public void merge(Accumulator<Tally, Tally> other) {
    add(other.getLocalValue());
  }

  @Override
  public RunTally clone() {
    RunTally copy = new RunTally();
    copy.merge(this);
    return copy;
  }

  private synchronized void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
  }
}
