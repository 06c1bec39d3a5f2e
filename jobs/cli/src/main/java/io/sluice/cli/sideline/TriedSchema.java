package io.sluice.cli.sideline;

import io.sluice.errors.Refusal;
import io.sluice.pipeline.PipelineFile;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import io.sluice.sideline.Group;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a schema that is only being tried the subject and version that it would most likely have.
 */
final class TriedSchema {
  private TriedSchema() {}

  /**
   * @param groups of the events that it is tried on
   * @param version null unless the person chose one
   */
  static SchemaDocument read(
      Path file,
      PipelineFile pipeline,
      List<Group> groups,
      Revisions revisions,
      @Nullable Label version) {
    SchemaDocument found = pipeline.schema(file);
    List<String> subjects =
        groups.stream()
            .map(group -> group.cause().subject())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    String subject = found.subject();
    if (subject == null || !subjects.contains(subject)) {
      if (subjects.size() != 1) {
        throw new Refusal(
            subjects.isEmpty()
                ? "none of these events names a subject, so no schema can judge them"
                : "the events have several subjects: say with --subject which one "
                    + file
                    + " is for");
      }
      subject = subjects.get(0);
    }
    Label label =
        version != null ? version : subject.equals(found.subject()) ? found.version() : null;
    return new SchemaDocument(
        found.path(),
        subject,
        label != null ? label : free(subject, groups, revisions),
        found.body(),
        found.fallback());
  }

  /** The version that the events name if that is missing, and else the next. */
  private static Label free(String subject, List<Group> groups, Revisions revisions) {
    Revision latest = revisions.latest(subject);
    return groups.stream()
        .map(Group::cause)
        .filter(cause -> subject.equals(cause.subject()))
        .flatMap(cause -> Stream.ofNullable(Label.tryParse(Objects.toString(cause.version(), ""))))
        .filter(named -> !revisions.versions(subject).containsKey(named))
        .findFirst()
        .orElse(latest == null ? Label.of("1") : latest.version().next());
  }
}
