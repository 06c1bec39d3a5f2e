package io.sluice.patterns;

/** A way to match one pattern. */
interface Engine {
  boolean find(byte[] utf8, int start, int end, long budgetNanos);
}
