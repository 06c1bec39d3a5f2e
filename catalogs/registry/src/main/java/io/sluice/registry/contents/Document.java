package io.sluice.registry.contents;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schema as the registry keeps it: a version's, or a file that is only a {@code $ref} target.
 *
 * @param text its JSON, as written less white space
 * @param keys the lookups that it answers
 * @param fingerprint changes with anything that could change a revision built from it
 * @param pipeline the one that last wrote it; null if it came by API
 * @param generation the registry's when it was last written
 */
public record Document(
    @Nullable String path,
    @Nullable String subject,
    @Nullable Label version,
    Dialect dialect,
    String text,
    List<Reference> references,
    Set<String> keys,
    String fingerprint,
    @Nullable String pipeline,
    long generation) {

  public static Document of(
      SchemaDocument schema,
      List<Reference> references,
      @Nullable String pipeline,
      long generation) {
    String text = schema.body().toString();
    List<String> parts =
        List.of(
            String.valueOf(schema.path()),
            String.valueOf(schema.subject()),
            String.valueOf(schema.version()),
            schema.fallback().name(),
            text);
    return new Document(
        schema.path(),
        schema.subject(),
        schema.version(),
        schema.fallback(),
        text,
        references,
        schema.keys(),
        Stored.fingerprint(parts),
        pipeline,
        generation);
  }

  /** The schema as it was written. */
  public SchemaDocument written() {
    return new SchemaDocument(path, subject, version, Documents.parse(text), dialect);
  }

  /** The schema to build from, in which each named reference is pinned to its version. */
  public SchemaDocument parse() {
    JsonNode body = Documents.parse(text);
    Reference.pin(body, references);
    return new SchemaDocument(path, subject, version, body, dialect);
  }

  /** The same document, answering only these lookups. */
  public Document answering(Set<String> lookups) {
    return new Document(
        path, subject, version, dialect, text, references, lookups, "", pipeline, generation);
  }

  /** Whether {@link #answering} has taken lookups from it. */
  public boolean superseded() {
    return fingerprint.isEmpty();
  }
}
