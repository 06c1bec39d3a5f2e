package io.sluice.patterns;

/** An ECMA-262 regular expression in Unicode mode. */
public final class EcmaPattern {
  private EcmaPattern() {}

  public static EcmaPattern compile(String source) {
    return new EcmaPattern();
  }

  public boolean find(byte[] utf8, int start, int length, long budgetNanos) {
    throw new UnsupportedOperationException();
  }
}
