package io.sluice.registry;

import io.sluice.errors.Failure;

/** The registry cannot be reached just now. The same call may be tried again. */
public final class Unavailable extends Failure {
  private static final long serialVersionUID = 1L;

  /** Names the registry by {@code place}, which must hold no credentials. */
  public Unavailable(String place, String reason, Throwable cause) {
    super(
        "the registry at %s is not available (%s): check that it is up, then try again"
            .formatted(place, reason),
        cause);
  }
}
