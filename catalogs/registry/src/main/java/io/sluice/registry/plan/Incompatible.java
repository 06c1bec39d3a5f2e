package io.sluice.registry.plan;

import io.sluice.errors.Refusal;

/** A sound schema that its subject's compatibility level keeps out. */
public final class Incompatible extends Refusal {
  private static final long serialVersionUID = 1L;

  Incompatible(String message) {
    super(message);
  }

  @Override
  public Refusal within(String place) {
    return new Incompatible(place + ": " + getMessage());
  }
}
