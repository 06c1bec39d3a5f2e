package io.sluice.draft;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.identify.NamePattern;
import io.sluice.schema.Label;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a drafted source's events name their subject and version. */
sealed interface Naming {
  Label FIRST = Label.of("1");

  /** A subject that is safe as a path under the schemas folder. */
  Pattern SUBJECT =
      Pattern.compile(
          "(?=.{1,80}$)[\\p{L}\\p{N}][\\p{L}\\p{N}_.:-]*(/[\\p{L}\\p{N}][\\p{L}\\p{N}_.:-]*)*");

  /** A subject and a version. */
  record Name(String subject, Label version) {}

  /** The name of one of the events that were surveyed. */
  Name name(JsonNode event);

  /** The pointers of the fields that hold the name. */
  List<String> fields();

  /** The keys of {@code identify}, as YAML. */
  String yaml();

  /** Takes the name's fields out of the event: they are kept in the envelope, not in columns. */
  default void strip(JsonNode event) {
    for (String field : fields()) {
      JsonPointer pointer = JsonPointer.compile(field);
      if (pointer.tail().matches() && event instanceof ObjectNode object) {
        object.remove(pointer.getMatchingProperty());
      }
    }
  }

  /** Every event has one subject. */
  record Fixed(String subject, @Nullable String versionField) implements Naming {
    @Override
    public Name name(JsonNode event) {
      return new Name(subject, version(event, versionField));
    }

    @Override
    public List<String> fields() {
      return versionField == null ? List.of() : List.of(versionField);
    }

    @Override
    public String yaml() {
      return "subject: " + PipelineText.scalar(subject) + ", " + versionYaml(versionField);
    }
  }

  /** One field has the subject, and perhaps another the version. */
  record Fields(String subjectField, @Nullable String versionField) implements Naming {
    @Override
    public Name name(JsonNode event) {
      return new Name(event.at(subjectField).asText(), version(event, versionField));
    }

    @Override
    public List<String> fields() {
      return versionField == null ? List.of(subjectField) : List.of(subjectField, versionField);
    }

    @Override
    public String yaml() {
      return "subject: {field: %s}, %s"
          .formatted(PipelineText.scalar(subjectField), versionYaml(versionField));
    }
  }

  /** One field has both. */
  record Patterned(String field, NamePattern pattern) implements Naming {
    @Override
    public Name name(JsonNode event) {
      NamePattern.Match match = Objects.requireNonNull(pattern.match(event.at(field).asText()));
      return new Name(
          Objects.requireNonNull(match.subject()),
          Label.of(Objects.requireNonNull(match.version())));
    }

    @Override
    public List<String> fields() {
      return List.of(field);
    }

    @Override
    public String yaml() {
      return "field: %s, pattern: %s"
          .formatted(PipelineText.scalar(field), PipelineText.scalar(pattern.toString()));
    }
  }

  private static Label version(JsonNode event, @Nullable String field) {
    return field == null ? FIRST : Label.of(event.at(field).asText());
  }

  private static String versionYaml(@Nullable String field) {
    return field == null
        ? "version: latest"
        : "version: {field: " + PipelineText.scalar(field) + "}";
  }
}
