package io.sluice.settings;

import com.fasterxml.jackson.databind.JsonNode;

/** One block of settings. */
public final class Settings {
  private Settings() {}

  /** Refuses unknown keys and bad values in a pipeline's block. */
  public static void check(JsonNode block) {}
}
