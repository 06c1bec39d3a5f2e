package io.sluice.patterns;

/** A match that was stopped because it needed more time or memory than it may have. */
public final class PatternTimeout extends RuntimeException {
  private static final long serialVersionUID = 1L;

  PatternTimeout(String message) {
    super(message, null, false, false);
  }

  static PatternTimeout after(long budgetNanos) {
    return new PatternTimeout("the pattern took more than " + budgetNanos / 1_000_000 + " ms");
  }
}
