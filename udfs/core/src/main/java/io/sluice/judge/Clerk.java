package io.sluice.judge;

import io.sluice.json.Outline;
import io.sluice.json.Tape;
import io.sluice.validation.Demands;
import io.sluice.validation.Validator;
import org.jspecify.annotations.Nullable;

/** Records {@link Precedent}s from the events that are heard, and applies them to later ones. */
final class Clerk {
  private final Tape tape;
  private final Scalars scalars;
  private final Fitter fitter;
  private final Validator validator;
  private final ColumnWriter columns;

  // Of the tape as it was before the hearing, which may add to it.
  private int fingerprint;
  private int size;

  Clerk(Tape tape, Scalars scalars, Fitter fitter, Validator validator, ColumnWriter columns) {
    this.tape = tape;
    this.scalars = scalars;
    this.fitter = fitter;
    this.validator = validator;
    this.columns = columns;
  }

  /**
   * The precedent by which a payload conforms as it is, which is then left as a hearing would leave
   * it; null if it needs a hearing.
   */
  @Nullable Precedent follow(Plan plan, int payload) {
    fingerprint = tape.fingerprint();
    size = tape.size();
    Precedent precedent = plan.precedents.find(fingerprint);
    if (precedent == null || precedent.payload() != payload || !precedent.outline().isOf(tape)) {
      return null;
    }
    plan.precedents.followed(fingerprint);
    boolean lenient = plan.revision.policies().allowUndeclared();
    if (lenient || precedent.findings().undeclared()) {
      // Only the handling of undeclared fields asks which members have columns.
      precedent.outline().bind(tape);
    }
    validator.restart();
    if (!scalars.allFit(precedent.uncertain()) || !validator.meets(precedent.demands(), lenient)) {
      return null;
    }
    fitter.adopt(precedent.findings());
    return precedent;
  }

  /** Takes note of the payload that {@link #follow} left to a hearing, which found no violation. */
  void consider(Plan plan, int payload) {
    if (fitter.changes.size() > 0
        || !plan.precedents.wants(fingerprint, size, fitter.size.bytes())) {
      return;
    }
    Notes steps = columns.steps(plan, payload);
    Notes uncertain = new Notes();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.tag(i) == ColumnWriter.SCALAR
          && !scalars.alwaysFits(steps.slot(i), steps.node(i))) {
        uncertain.add(steps.slot(i), steps.node(i), steps.node(i), 0);
      }
    }
    validator.restart();
    Demands demands =
        validator.demands(plan.rule, payload, plan.revision.policies().allowUndeclared());
    plan.precedents.put(
        fingerprint,
        new Precedent(
            new Outline(tape, size), payload, fitter.findings(), uncertain, demands, steps));
  }
}
