package io.sluice.errors;

/**
 * Wrong usage, or a pipeline or schema that cannot be accepted. The message names the place and the
 * fix. It is shown with no stack trace, and the command exits 2.
 */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }

  /** The same refusal, said to be within {@code place}, such as a file. */
  public Refusal within(String place) {
    return new Refusal(place + ": " + getMessage(), this);
  }
}
