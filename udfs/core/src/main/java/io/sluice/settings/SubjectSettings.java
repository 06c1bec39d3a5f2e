package io.sluice.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;

/**
 * What a pipeline file says for one subject. A missing or null node says nothing.
 *
 * @param defaults the block {@code defaults}, which a schema's own settings override
 * @param subject the subject's own block, which overrides all others
 */
public record SubjectSettings(JsonNode defaults, JsonNode subject) {
  public static final SubjectSettings NONE =
      new SubjectSettings(
          JsonNodeFactory.instance.objectNode(), JsonNodeFactory.instance.objectNode());

  /** The level that the pipeline sets for the subject, whatever its schemas say. */
  public Compatibility compatibility() {
    return compatibility(Settings.NONE);
  }

  /** The level for a version whose schema has these settings at its root. */
  public Compatibility compatibility(Settings own) {
    return Settings.of(subject, Settings.Place.PIPELINE)
        .over(own)
        .over(Settings.of(defaults, Settings.Place.PIPELINE))
        .get(Setting.COMPATIBILITY, Compatibility.NONE);
  }
}
