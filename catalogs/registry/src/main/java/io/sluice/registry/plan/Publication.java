package io.sluice.registry.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Document;
import io.sluice.registry.contents.Reference;
import io.sluice.registry.contents.Version;
import io.sluice.schema.Dialect;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One schema from a producer, who is trusted with its own subject and nothing else.
 *
 * @param version null for the version that has this schema already, or else the next
 * @param dialect for a schema whose {@code $schema} is absent or not a standard one
 */
public record Publication(
    String subject,
    @Nullable Label version,
    JsonNode body,
    Dialect dialect,
    List<Reference> references) {

  /** Whether a version has this schema and these references, {@code x-sluice} keywords aside. */
  public boolean isIn(Version candidate) {
    return Admission.holds(candidate, document(), references);
  }

  SchemaDocument document() {
    return new SchemaDocument(null, subject, version, body, dialect);
  }

  /** Refuses to write a version if that would reach beyond the producer's subject. */
  void checkTrust(Contents before, Version written) {
    List<String> policies = document().policies();
    if (!policies.isEmpty()) {
      throw new Refusal(
          "a schema sent through the API cannot set the pipeline's policies: remove %s, and set that under `subjects` in the pipeline file"
              .formatted(String.join(", ", policies)));
    }
    Version replaced = before.withId(written.id());
    if (replaced != null && !replaced.document().written().policies().isEmpty()) {
      throw new Refusal(
          "%s has policies among its x-sluice keywords, so only its pipeline can change those"
              .formatted(replaced.title()));
    }
    checkIds(before, written.document());
  }

  /** An $id stays with whoever had it first, once other subjects' references have looked for it. */
  private void checkIds(Contents before, Document document) {
    Set<String> foreign =
        document.keys().stream().filter(key -> !isOwn(before, key)).collect(Collectors.toSet());
    for (Version dependant : before.dependingOn(foreign)) {
      if (!dependant.subject().equals(subject)) {
        throw new Refusal(
            "a $ref of %s names an $id that this schema has too, and would lead here: give this schema another $id"
                .formatted(dependant.title()));
      }
    }
  }

  private boolean isOwn(Contents before, String key) {
    List<Document> answers = before.answering(key);
    return !answers.isEmpty()
        && (subject.equals(answers.get(0).subject())
            || answers.stream().anyMatch(d -> subject.equals(d.subject()) && d.pipeline() != null));
  }
}
