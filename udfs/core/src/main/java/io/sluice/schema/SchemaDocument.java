package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.settings.Settings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schema as its author wrote it. The body must not be changed afterwards.
 *
 * @param path under the schemas folder, with its extension; null if it came by API
 * @param subject null, as is the version, for a document that is only a {@code $ref} target
 * @param fallback the dialect if {@code $schema} is absent or not a standard one
 */
public record SchemaDocument(
    @Nullable String path,
    @Nullable String subject,
    @Nullable Label version,
    JsonNode body,
    Dialect fallback) {

  /** The body less its {@code x-sluice} keywords: the part that a version can never change. */
  public JsonNode withoutSettings() {
    return Keywords.withoutSettings(body);
  }

  /** Pointers to the settings in it that are policies, which are a pipeline's to decide. */
  public List<String> policies() {
    return Settings.policyKeys(body.path(Settings.KEYWORD)).stream()
        .map(key -> Pointers.append("/" + Settings.KEYWORD, key))
        .toList();
  }

  /** The lookups that this document could answer: its path, its ids and its sluice: names. */
  public Set<String> keys() {
    return new DocumentIndex(this).keys();
  }
}
