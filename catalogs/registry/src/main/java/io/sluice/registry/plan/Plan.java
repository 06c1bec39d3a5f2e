package io.sluice.registry.plan;

import io.sluice.registry.contents.Changes;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Subject;
import io.sluice.registry.contents.Version;
import io.sluice.revision.Revision;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one transaction would write on top of the contents that it was planned for.
 *
 * @param revisions what it appends to the log
 * @param versions those that the documents which were asked for turned out to be, new or not
 */
public record Plan(
    Changes changes, List<Revision> revisions, List<Version> versions, List<String> notices) {

  /** Rewrites subjects and versions in ways that need no build. */
  public static Plan rewrite(Contents contents, List<Subject> subjects, List<Version> versions) {
    Changes changes =
        new Changes(
            contents.generation() + 1,
            contents.sequence(),
            subjects,
            List.of(),
            versions,
            List.of());
    return new Plan(changes, List.of(), versions, List.of());
  }

  /** The log that it was planned for, with its revisions appended. */
  public List<Revision> after(List<Revision> log) {
    return Stream.concat(log.stream(), revisions.stream()).toList();
  }

  public boolean isEmpty() {
    return !changes.altersSchemasOrSettings() && changes.builds().isEmpty();
  }
}
