package io.sluice.cli;

/** The exit statuses of every command. */
public final class Exit {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int REFUSED = 2;
  public static final int DATA_DID_NOT_PASS = 3;

  /** What a shell reports for any program whose reader has gone, as in {@code | head}. */
  static final int PIPE_CLOSED = 141;

  private Exit() {}
}
