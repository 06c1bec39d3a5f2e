package io.sluice.job;

import io.sluice.errors.Failure;

/** A source that has answered before does not now. A stream restarts until it does again. */
public final class Outage extends Failure {
  private static final long serialVersionUID = 1L;

  public Outage(Failure silence) {
    super(String.valueOf(silence.getMessage()), silence);
  }
}
