package io.sluice.errors;

/**
 * Work that had to stop for a known cause. The message says how to go on. It is shown with no stack
 * trace, and the command exits 1.
 */
public class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Failure(String message) {
    super(message);
  }

  public Failure(String message, Throwable cause) {
    super(message, cause);
  }
}
