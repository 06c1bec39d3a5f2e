package io.sluice.settings;

/** What a new version must keep to, against its neighbour. */
public enum Compatibility {
  NONE,
  /** The new version accepts the events of the old, so producers that lag still pass. */
  BACKWARD,
  /** The old version accepts the events of the new, so readers that lag still work. */
  FORWARD,
  FULL
}
