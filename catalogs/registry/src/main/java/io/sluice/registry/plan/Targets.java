package io.sluice.registry.plan;

import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Document;
import io.sluice.schema.SchemaDocument;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that are only {@code $ref} targets. They stay stored for later versions to use. */
final class Targets {
  private static final int NAMED = 3;

  private Targets() {}

  /**
   * The files to write.
   *
   * @param versions the documents of the versions that are being written with them
   */
  static List<Document> changed(
      Contents contents, String pipeline, List<SchemaDocument> files, List<Document> versions) {
    List<Document> changed = new ArrayList<>();
    for (SchemaDocument file : files) {
      if (file.path() == null) {
        throw new Refusal("a schema that has no path needs a subject and a version of its own");
      }
      Document stored = contents.files().get(file.path());
      if (stored == null || stored.superseded() || differs(stored, file, pipeline)) {
        changed.add(Document.of(file, List.of(), pipeline, contents.generation() + 1));
      }
    }

    // A file that has moved, or become a version, must not go on answering as it was.
    Set<String> taken = new HashSet<>();
    changed.forEach(document -> taken.addAll(document.keys()));
    versions.forEach(document -> taken.addAll(document.keys()));
    Set<String> present = files.stream().map(SchemaDocument::path).collect(Collectors.toSet());
    for (Document stored : contents.files().values()) {
      Set<String> left = new HashSet<>(stored.keys());
      if (pipeline.equals(stored.pipeline())
          && !present.contains(stored.path())
          && left.removeAll(taken)) {
        changed.add(stored.answering(left));
      }
    }
    return changed;
  }

  static List<String> notices(List<SchemaDocument> files) {
    if (files.isEmpty()) {
      return List.of();
    }
    String named =
        files.stream().limit(NAMED).map(SchemaDocument::path).collect(Collectors.joining(", "));
    return List.of(
        files.size() == 1
            ? named + " is a $ref target only: schemas.pattern gives it no version of its own"
            : "%d files are $ref targets only, since schemas.pattern gives them no versions of their own: %s%s"
                .formatted(files.size(), named, files.size() > NAMED ? ", ..." : ""));
  }

  private static boolean differs(Document stored, SchemaDocument file, String pipeline) {
    boolean same =
        stored.text().equals(file.body().toString())
            || Difference.none(stored.written().body(), file.body());
    if (pipeline.equals(stored.pipeline())) {
      return !same || stored.dialect() != file.fallback();
    }
    if (!same) {
      throw new Refusal(
          "%s: the pipeline '%s' has registered another file by this path. Rename this one, or change that one first. The difference:%s"
              .formatted(
                  file.path(),
                  stored.pipeline(),
                  Difference.describe(stored.written().body(), file.body())));
    }
    return false;
  }
}
