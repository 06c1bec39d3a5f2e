package io.sluice.judge;

import io.sluice.json.Outline;
import io.sluice.validation.Demands;

/**
 * What was found of one event that conformed as it was sent, and holds for any with its outline.
 * Such an event needs no walk: only its scalars are checked, and its row is written by the same
 * steps.
 *
 * @param payload the node that was judged
 * @param uncertain the scalars whose kind alone does not make them fit their columns
 * @param steps see {@link ColumnWriter#steps}
 */
record Precedent(
    Outline outline,
    int payload,
    Fitter.Findings findings,
    Notes uncertain,
    Demands demands,
    Notes steps) {

  /** A measure of its memory: each entry takes some tens of bytes. */
  int entries() {
    return outline.entries() + uncertain.size() + demands.size() + steps.size();
  }
}
