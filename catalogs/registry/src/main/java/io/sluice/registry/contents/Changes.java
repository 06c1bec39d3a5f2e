package io.sluice.registry.contents;

import java.util.List;

/**
 * The records that were written after some generation of the registry, each in its latest form.
 *
 * @param generation the one that they lead to
 * @param sequence the length of the log at that generation
 */
public record Changes(
    long generation,
    long sequence,
    List<Subject> subjects,
    List<Document> files,
    List<Version> versions,
    List<Build> builds) {

  public static Changes none(long generation, long sequence) {
    return new Changes(generation, sequence, List.of(), List.of(), List.of(), List.of());
  }

  /** Whether there is more here than rebuilding. */
  public boolean altersSchemasOrSettings() {
    return !subjects.isEmpty() || !files.isEmpty() || !versions.isEmpty();
  }
}
