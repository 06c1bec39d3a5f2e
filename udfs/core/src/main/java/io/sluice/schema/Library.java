package io.sluice.schema;

import io.sluice.patterns.EcmaPattern;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents that references can reach. Not thread-safe. */
public final class Library {
  private final Map<String, DocumentIndex> byPath = new HashMap<>();
  private final Map<String, NavigableMap<Label, DocumentIndex>> bySubject = new HashMap<>();
  private final Map<String, Set<DocumentIndex>> byId = new HashMap<>();
  private final Set<String> validPatterns = new HashSet<>();

  /**
   * Adds a document, in place of any with the same path or the same subject and version. A version
   * that loses its path to another can still be reached by its other names.
   */
  public void add(SchemaDocument document) {
    DocumentIndex added = new DocumentIndex(document);
    added.ids().forEach(id -> byId.computeIfAbsent(id, key -> new LinkedHashSet<>()).add(added));
    if (document.subject() != null && document.version() != null) {
      DocumentIndex replaced =
          bySubject
              .computeIfAbsent(document.subject(), subject -> new TreeMap<>())
              .put(document.version(), added);
      if (replaced != null) {
        byPath.remove(replaced.document().path(), replaced);
        forgetIds(replaced);
      }
    }
    if (document.path() != null) {
      DocumentIndex replaced = byPath.put(document.path(), added);
      if (replaced != null && replaced.document().version() == null) {
        forgetIds(replaced);
      }
    }
  }

  /** A subject's versions, latest first. */
  public List<SchemaDocument> versions(String subject) {
    return indexes(subject).descendingMap().values().stream().map(DocumentIndex::document).toList();
  }

  /** With no version, the latest. */
  @Nullable DocumentIndex version(String subject, @Nullable Label version) {
    NavigableMap<Label, DocumentIndex> versions = indexes(subject);
    return versions.isEmpty() ? null : versions.get(version == null ? versions.lastKey() : version);
  }

  /** The file with this path, or else with this path and an extension. */
  @Nullable DocumentIndex file(String path) {
    return Stream.of("", ".json", ".yaml", ".yml")
        .map(extension -> byPath.get(path + extension))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  Set<DocumentIndex> withId(String id) {
    return byId.getOrDefault(id, Set.of());
  }

  /** Refuses an invalid pattern. Documents share many, and each is compiled once. */
  void checkPattern(String pattern) {
    if (!validPatterns.contains(pattern)) {
      EcmaPattern.compile(pattern);
      validPatterns.add(pattern);
    }
  }

  private NavigableMap<Label, DocumentIndex> indexes(String subject) {
    return bySubject.getOrDefault(subject, Collections.emptyNavigableMap());
  }

  private void forgetIds(DocumentIndex document) {
    document.ids().forEach(id -> withId(id).remove(document));
  }
}
