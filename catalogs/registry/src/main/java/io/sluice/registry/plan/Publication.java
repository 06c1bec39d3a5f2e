package io.sluice.registry.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.registry.contents.Reference;
import io.sluice.schema.Dialect;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One schema from a producer, who is not trusted with the pipeline's settings.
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

  SchemaDocument document() {
    return new SchemaDocument(null, subject, version, body, dialect);
  }
}
