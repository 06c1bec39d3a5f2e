package io.sluice.registry;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.plan.Claims;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.plan.Planner;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A pipeline's schemas and settings.
 *
 * @param documents one with a subject and no version gets the next label if its content is new
 * @param defaults the pipeline's settings for every subject
 * @param subjects its settings for single subjects
 */
public record Submission(
    String pipeline,
    List<SchemaDocument> documents,
    JsonNode defaults,
    Map<String, JsonNode> subjects) {

  public Submission {
    Objects.requireNonNull(pipeline);
    Objects.requireNonNull(defaults);
    documents = List.copyOf(documents);
    subjects = Map.copyOf(subjects);
  }

  /** This with one more version, in place of any document for the same version or path. */
  public Submission with(SchemaDocument version) {
    List<SchemaDocument> all = new ArrayList<>(documents);
    all.removeIf(
        other ->
            (other.path() != null && other.path().equals(version.path()))
                || (Objects.equals(other.subject(), version.subject())
                    && Objects.equals(other.version(), version.version())));
    all.add(version);
    return new Submission(pipeline, all, defaults, subjects);
  }

  /** What this would change in a registry with these contents. */
  public Plan plan(Contents contents, Mirror mirror, Limits limits) {
    return new Planner(contents, mirror, limits)
        .submit(documents, new Claims(pipeline, defaults, subjects));
  }
}
