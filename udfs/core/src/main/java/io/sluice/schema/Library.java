package io.sluice.schema;

import io.sluice.patterns.EcmaPattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The documents that references can reach. Threads may share one while nothing is added. */
public final class Library {
  static final Comparator<SchemaDocument> BY_VERSION =
      Comparator.comparing(
          SchemaDocument::version, Comparator.nullsFirst(Comparator.naturalOrder()));

  private final Function<String, List<SchemaDocument>> stored;
  private final Map<String, List<SchemaDocument>> addedByKey = new HashMap<>();
  private final Map<String, SchemaDocument> addedByName = new HashMap<>();
  private final Map<SchemaDocument, DocumentIndex> indexes =
      Collections.synchronizedMap(new IdentityHashMap<>());
  private final Set<String> validPatterns = ConcurrentHashMap.newKeySet();

  public Library() {
    this(key -> List.of());
  }

  /**
   * A library that reads only the documents that it is asked about.
   *
   * @param stored gives the documents whose {@link SchemaDocument#keys} hold a key, oldest first
   *     and as the same instances each time
   */
  public Library(Function<String, List<SchemaDocument>> stored) {
    this.stored = stored;
  }

  /**
   * Adds a document, in place of the same version or, if it is no version, of the same file. Of a
   * subject's versions that share a path, the highest answers to it.
   */
  public void add(SchemaDocument document) {
    forget(addedByName.remove(fileName(document)));
    forget(addedByName.put(name(document), document));
    for (String key : index(document).keys()) {
      addedByKey.computeIfAbsent(key, k -> new ArrayList<>()).add(document);
    }
  }

  /** A subject's versions, latest first. */
  public List<SchemaDocument> versions(String subject) {
    return answering(Lookups.version(subject, null)).stream()
        .filter(document -> subject.equals(document.subject()))
        .sorted(BY_VERSION.reversed())
        .toList();
  }

  /** With no version, the latest. */
  @Nullable DocumentIndex version(String subject, @Nullable Label version) {
    return answering(Lookups.version(subject, version)).stream()
        .filter(document -> subject.equals(document.subject()))
        .max(BY_VERSION)
        .map(this::index)
        .orElse(null);
  }

  /** The file with this path, or else with this path and an extension. */
  @Nullable DocumentIndex file(String path) {
    List<SchemaDocument> named = answering(Lookups.file(path));
    for (String extension : List.of("", ".json", ".yaml", ".yml")) {
      SchemaDocument found = null;
      for (SchemaDocument document : named) {
        boolean superseded =
            found != null
                && Objects.equals(found.subject(), document.subject())
                && BY_VERSION.compare(found, document) > 0;
        if ((path + extension).equals(document.path()) && !superseded) {
          found = document;
        }
      }
      if (found != null) {
        return index(found);
      }
    }
    return null;
  }

  List<DocumentIndex> withId(String id) {
    return answering(Lookups.id(id)).stream().map(this::index).toList();
  }

  /** Refuses an invalid pattern. Documents share many, and each is compiled once. */
  void checkPattern(String pattern) {
    if (!validPatterns.contains(pattern)) {
      EcmaPattern.compile(pattern);
      validPatterns.add(pattern);
    }
  }

  /** Oldest first, less the stored documents that added ones replace. */
  private List<SchemaDocument> answering(String key) {
    List<SchemaDocument> documents = new ArrayList<>(stored.apply(key));
    documents.removeIf(document -> addedByName.containsKey(name(document)));
    documents.addAll(addedByKey.getOrDefault(key, List.of()));
    return documents;
  }

  private DocumentIndex index(SchemaDocument document) {
    return indexes.computeIfAbsent(document, DocumentIndex::new);
  }

  private void forget(@Nullable SchemaDocument replaced) {
    if (replaced != null) {
      for (String key : index(replaced).keys()) {
        Objects.requireNonNull(addedByKey.get(key)).remove(replaced);
      }
      indexes.remove(replaced);
    }
  }

  private static String name(SchemaDocument document) {
    return document.subject() == null || document.version() == null
        ? fileName(document)
        : Lookups.version(document.subject(), document.version());
  }

  private static String fileName(SchemaDocument document) {
    return "/" + document.path();
  }
}
