package io.sluice.registry.contents;

/** A compatibility level as Confluent names it. A transitive one holds to all earlier versions. */
public enum Level {
  NONE,
  BACKWARD,
  BACKWARD_TRANSITIVE,
  FORWARD,
  FORWARD_TRANSITIVE,
  FULL,
  FULL_TRANSITIVE;

  public boolean transitive() {
    return name().endsWith("_TRANSITIVE");
  }
}
