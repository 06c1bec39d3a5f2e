package io.sluice.registry.contents;

import io.sluice.settings.Compatibility;

/** A compatibility level as Confluent names it. A transitive one holds to all earlier versions. */
public enum Level {
  NONE,
  BACKWARD,
  BACKWARD_TRANSITIVE,
  FORWARD,
  FORWARD_TRANSITIVE,
  FULL,
  FULL_TRANSITIVE;

  private static final String TRANSITIVE = "_TRANSITIVE";

  public boolean transitive() {
    return name().endsWith(TRANSITIVE);
  }

  public Compatibility compatibility() {
    return Compatibility.valueOf(name().replace(TRANSITIVE, ""));
  }
}
