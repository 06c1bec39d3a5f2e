package io.sluice.judge;

import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.json.Pointers;
import io.sluice.settings.Policies;
import io.sluice.validation.Problem;
import io.sluice.validation.Validator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Casts and validates one payload. A value is cast only once the schema has blamed it, so one that
 * is valid as sent is never changed.
 */
final class Hearing {
  private final Fitter fitter;
  private final Validator validator;
  private final Pointers pointers;

  Hearing(Fitter fitter, Validator validator, Pointers pointers) {
    this.fitter = fitter;
    this.validator = validator;
    this.pointers = pointers;
  }

  /**
   * Leaves the payload fitted to the plan's columns, and returns its violations.
   *
   * @throws Rejection if the revision's policies sideline it
   */
  List<Violation> hear(Plan plan, int payload, Fitter.Form form) {
    Policies policies = plan.revision.policies();
    boolean lenient = policies.allowUndeclared();
    validator.restart();
    fitter.fit(plan.event, payload, form);
    if (form != Fitter.Form.JSON) {
      fitter.mendMismatches();
    }
    List<Problem> problems;
    do {
      // A mismatch is nearly always invalid, and explaining decides that too.
      if ((lenient || !fitter.hasMismatches()) && validator.accepts(plan.rule, payload, lenient)) {
        problems = List.of();
        break;
      }
      fitter.acquit();
      problems = validator.explain(plan.rule, payload, lenient);
    } while (fitter.mendBlamed());
    fitter.finish();
    return problems.isEmpty() && fitter.losses.isEmpty() ? List.of() : rule(problems, policies);
  }

  private List<Violation> rule(List<Problem> problems, Policies policies) {
    if (policies.onUncastable() == Policies.Action.SIDELINE) {
      fitter.losses.forEach(
          (node, loss) -> {
            if (loss.change() == Change.UNCASTABLE) {
              throw new Rejection(Reason.UNCASTABLE, loss.message(), node);
            }
          });
    }
    List<Violation> violations = new ArrayList<>();
    Map<Integer, Fitter.Loss> unlisted = new HashMap<>(fitter.losses);
    for (Problem problem : problems) {
      String message = problem.message(pointers);
      Fitter.Loss loss = unlisted.get(problem.node());
      if (loss != null && loss.change() == Change.UNCASTABLE && problem.missing() == null) {
        unlisted.remove(problem.node());
        message = loss.message();
      }
      String path = problem.path(pointers);
      fitter.size.addNote(path.length() + message.length());
      violations.add(new Violation(problem.node(), path, problem.keyword(), message));
    }
    fitter.losses.forEach(
        (node, loss) -> {
          if (unlisted.containsKey(node)) {
            violations.add(
                new Violation(node, pointers.of(node), loss.change().toString(), loss.message()));
          }
        });
    return violations;
  }
}
