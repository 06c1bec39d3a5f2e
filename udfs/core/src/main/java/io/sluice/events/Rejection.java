package io.sluice.events;

/** Stops the judging of one event, which is then sidelined. It carries no stack trace. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Reason reason;
  private final String text;
  private final int node;

  public Rejection(Reason reason, String text) {
    this(reason, text, -1);
  }

  /** A rejection of one value, given as its node on the event's tape. */
  public Rejection(Reason reason, String text, int node) {
    super(text, null, false, false);
    this.reason = reason;
    this.text = text;
    this.node = node;
  }

  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return text;
  }

  /** The value at fault; negative if it is the event as a whole. */
  public int node() {
    return node;
  }
}
