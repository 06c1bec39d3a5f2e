package io.sluice.registry.contents;

import io.sluice.settings.SubjectSettings;
import org.jspecify.annotations.Nullable;

/**
 * What has been set for a subject, which need not have a version yet.
 *
 * @param name {@link #OTHERS} for what applies to subjects that have nothing of their own
 * @param pipeline the only one that may change the settings
 * @param compatibility the level that was set through Confluent's API
 */
public record Subject(
    String name,
    @Nullable String pipeline,
    SubjectSettings settings,
    @Nullable Level compatibility) {
  public static final String OTHERS = "";

  public Subject with(@Nullable String owner, SubjectSettings changed) {
    return new Subject(name, owner, changed, compatibility);
  }

  public Subject with(@Nullable Level level) {
    return new Subject(name, pipeline, settings, level);
  }
}
