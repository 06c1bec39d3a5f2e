package io.sluice.registry.plan;

import io.sluice.columns.TableNames;
import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Document;
import io.sluice.registry.contents.Reference;
import io.sluice.registry.contents.Version;
import io.sluice.schema.Label;
import io.sluice.schema.SchemaDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides which version each document is, and refuses one that would change a version. */
final class Admission {
  private final Contents contents;
  private final @Nullable String pipeline;
  private final Map<String, NavigableMap<Label, Version>> bySubject = new HashMap<>();
  private final Set<String> tables = new HashSet<>();
  private final Map<Integer, Version> written = new TreeMap<>();
  private final Set<Integer> revised = new HashSet<>();
  private int lastId;

  Admission(Contents contents, @Nullable String pipeline) {
    this.contents = contents;
    this.pipeline = pipeline;
    this.lastId = contents.versions().size();
  }

  /** The versions that are new or rewritten. */
  List<Version> written() {
    return new ArrayList<>(written.values());
  }

  /** The ids of the versions that are new or whose {@code x-sluice} keywords changed. */
  Set<Integer> revised() {
    return revised;
  }

  Version admit(String subject, SchemaDocument schema, List<Reference> references) {
    SubjectNames.check(subject);
    Version existing = existing(subject, schema, references);
    return existing == null ? add(subject, schema, references) : update(existing, schema);
  }

  /** The version that the document is; null if it is a new one. */
  @Nullable Version existing(String subject, SchemaDocument schema, List<Reference> references) {
    NavigableMap<Label, Version> versions = versions(subject);
    if (schema.version() != null) {
      Version version = versions.get(schema.version());
      if (version != null && !holds(version, schema, references)) {
        throw changed(version, schema, references);
      }
      return version;
    }
    // A file that goes back to earlier content makes a version, or that content would not be the
    // latest. One that stays as it is makes none, whatever has come by other ways since.
    Version fromFile =
        versions.values().stream()
            .filter(v -> schema.path() != null && schema.path().equals(v.document().path()))
            .max(Comparator.comparingInt(Version::id))
            .orElse(null);
    List<Version> candidates =
        fromFile != null
            ? List.of(fromFile, versions.lastEntry().getValue())
            : versions.descendingMap().values().stream().filter(v -> !v.deleted()).toList();
    return candidates.stream().filter(v -> holds(v, schema, references)).findFirst().orElse(null);
  }

  private Version add(String subject, SchemaDocument schema, List<Reference> references) {
    NavigableMap<Label, Version> versions = versions(subject);
    Label label = Objects.requireNonNullElseGet(schema.version(), () -> next(subject));
    String table = versions.isEmpty() ? table(subject) : versions.firstEntry().getValue().table();
    SchemaDocument labelled =
        new SchemaDocument(schema.path(), subject, label, schema.body(), schema.fallback());
    revised.add(++lastId);
    return write(
        new Version(lastId, versions.size() + 1, table, false, store(labelled, references)));
  }

  private Version update(Version version, SchemaDocument schema) {
    Document stored = version.document();
    boolean fromFile = schema.path() != null;
    SchemaDocument wanted =
        new SchemaDocument(
            fromFile ? schema.path() : stored.path(),
            version.subject(),
            version.label(),
            schema.body(),
            fromFile ? schema.fallback() : stored.dialect());
    boolean sameSettings =
        sameText(version, schema) || Difference.none(stored.written().body(), schema.body());
    if (!sameSettings) {
      revised.add(version.id());
    } else if (Objects.equals(wanted.path(), stored.path())
        && wanted.fallback() == stored.dialect()) {
      return version;
    }
    return write(version.with(store(wanted, stored.references())));
  }

  private Version write(Version version) {
    versions(version.subject()).put(version.label(), version);
    written.put(version.id(), version);
    return version;
  }

  private Document store(SchemaDocument schema, List<Reference> references) {
    return Document.of(schema, references, pipeline, contents.generation() + 1);
  }

  private String table(String subject) {
    if (tables.isEmpty()) {
      contents.versions().forEach(version -> tables.add(version.table()));
    }
    String table = TableNames.choose(subject, tables);
    tables.add(table);
    return table;
  }

  private Label next(String subject) {
    NavigableMap<Label, Version> versions = versions(subject);
    return versions.isEmpty() ? Label.of("1") : versions.lastKey().next();
  }

  private NavigableMap<Label, Version> versions(String subject) {
    return bySubject.computeIfAbsent(subject, name -> new TreeMap<>(contents.versions(name)));
  }

  private Refusal changed(Version version, SchemaDocument schema, List<Reference> references) {
    return new Refusal(
        "%s is registered with another schema, and a version never changes. Keep it as it was and register this as version %s. The difference:%s%s"
            .formatted(
                version.title(),
                next(version.subject()),
                Difference.describe(
                    version.document().written().withoutSettings(), schema.withoutSettings()),
                sameReferences(version, references) ? "" : "\n  its references"));
  }

  static boolean holds(Version version, SchemaDocument schema, List<Reference> references) {
    return sameReferences(version, references)
        && (sameText(version, schema)
            || Difference.none(
                version.document().written().withoutSettings(), schema.withoutSettings()));
  }

  private static boolean sameReferences(Version version, List<Reference> references) {
    return Set.copyOf(version.document().references()).equals(Set.copyOf(references));
  }

  private static boolean sameText(Version version, SchemaDocument schema) {
    return version.document().text().equals(schema.body().toString());
  }
}
