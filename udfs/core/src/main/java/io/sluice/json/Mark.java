package io.sluice.json;

/** The bits that a tape's node can carry. */
public final class Mark {
  /** A number written with no fraction and no exponent. */
  public static final int INTEGER = 1 << 3;

  /** A number with no exponent, and so few digits that a long or a double keeps them all. */
  public static final int SHORT = 1 << 4;

  /** No longer part of the event: walks pass over it. */
  public static final int REMOVED = 1 << 12;

  /** Breaks a keyword of the schema. */
  public static final int BLAMED = 1 << 5;

  /** Breaks the keyword {@code type}. */
  public static final int MISTYPED = 1 << 6;

  /** Part of the event, but its column is null. */
  public static final int DROPPED = 1 << 7;

  /** A null that stands for no value, and that the producer did not send. */
  public static final int UNSENT = 1 << 8;

  /** Has an undeclared field somewhere below it. */
  public static final int HOLDS_EXTRA = 1 << 9;

  /** Belongs whole to the envelope. */
  public static final int ENVELOPE = 1 << 10;

  /** Has a part of the envelope somewhere below it. */
  public static final int HOLDS_ENVELOPE = 1 << 11;

  /** A string that has been read as a date-time. */
  public static final int DATE_TIME = 1 << 13;

  static final int BITS = 14;

  private Mark() {}
}
