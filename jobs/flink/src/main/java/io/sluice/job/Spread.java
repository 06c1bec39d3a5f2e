package io.sluice.job;

/**
 * Tells a source how many versions its last batch held, so that it can size the next. A source is
 * chained to the operator that judges its batches, and so shares that operator's thread.
 */
public final class Spread {
  private static final ThreadLocal<Integer> VERSIONS = ThreadLocal.withInitial(() -> 1);

  private Spread() {}

  public static void set(int versions) {
    VERSIONS.set(versions);
  }

  public static int versions() {
    return VERSIONS.get();
  }
}
