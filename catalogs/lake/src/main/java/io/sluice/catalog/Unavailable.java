package io.sluice.catalog;

import io.sluice.errors.Failure;

/** The catalog or the storage did not answer. Unlike other failures, a later try may succeed. */
public final class Unavailable extends Failure {
  private static final long serialVersionUID = 1L;

  Unavailable(String message) {
    super(message);
  }
}
