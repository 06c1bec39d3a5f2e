package io.sluice.registry.contents;

import io.sluice.schema.Label;
import io.sluice.settings.Compatibility;
import io.sluice.settings.Setting;
import io.sluice.settings.Settings;
import io.sluice.settings.Settings.Place;
import io.sluice.settings.SubjectSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is registered at one generation, the log aside. Immutable. */
public final class Contents {
  public static final Contents EMPTY = new Contents(0, 0);

  /** To be raised when the same inputs build another revision, so that each is built again. */
  private static final String BUILDER = "1";

  private final long generation;
  private final long sequence;
  private final Map<String, Subject> subjects = new HashMap<>();
  private final Map<String, Document> files = new HashMap<>();
  private final NavigableMap<Integer, Version> byId = new TreeMap<>();
  private final Map<Integer, Build> builds = new HashMap<>();
  private final NavigableMap<String, NavigableMap<Label, Version>> bySubject = new TreeMap<>();
  private final Map<String, List<Document>> byKey = new HashMap<>();

  /** The generation at which a document was last written. */
  private long written;

  private Contents(long generation, long sequence) {
    this.generation = generation;
    this.sequence = sequence;
  }

  public Contents with(Changes changes) {
    Contents next = new Contents(changes.generation(), changes.sequence());
    next.subjects.putAll(subjects);
    next.files.putAll(files);
    next.byId.putAll(byId);
    next.builds.putAll(builds);
    next.bySubject.putAll(bySubject);
    next.byKey.putAll(byKey);
    next.written = written;
    changes.subjects().forEach(subject -> next.subjects.put(subject.name(), subject));
    changes.builds().forEach(build -> next.builds.put(build.id(), build));
    for (Document file : changes.files()) {
      next.replace(next.files.put(Objects.requireNonNull(file.path()), file), file, this);
    }
    for (Version version : changes.versions()) {
      Version old = next.byId.put(version.id(), version);
      next.replace(old == null ? null : old.document(), version.document(), this);
      next.ownVersions(version.subject(), this).put(version.label(), version);
    }
    return next;
  }

  /** Counts the transactions that have changed the registry. */
  public long generation() {
    return generation;
  }

  /** The length of the log. */
  public long sequence() {
    return sequence;
  }

  /** The subjects that have a version, in order. */
  public NavigableSet<String> subjects() {
    return Collections.unmodifiableNavigableSet(bySubject.navigableKeySet());
  }

  /** Every version, in the order of their ids, which run from 1 with no gap. */
  public Collection<Version> versions() {
    return Collections.unmodifiableCollection(byId.values());
  }

  /** A subject's versions in label order; empty if it is not registered. */
  public NavigableMap<Label, Version> versions(String subject) {
    NavigableMap<Label, Version> versions = bySubject.get(subject);
    return versions == null
        ? Collections.emptyNavigableMap()
        : Collections.unmodifiableNavigableMap(versions);
  }

  /** A subject's versions in label order, of which there must be one. */
  public NavigableMap<Label, Version> require(String subject) {
    if (!bySubject.containsKey(subject)) {
      throw NotRegistered.subject(this, subject);
    }
    return versions(subject);
  }

  /** The version with a label, or the one that is {@code latest}. */
  public Version require(String subject, String label) {
    NavigableMap<Label, Version> versions = require(subject);
    Label wanted = label.equals("latest") ? versions.lastKey() : Label.of(label);
    Version version = versions.get(wanted);
    if (version == null) {
      throw NotRegistered.version(subject, wanted, versions);
    }
    return version;
  }

  public @Nullable Version withId(int id) {
    return byId.get(id);
  }

  /** The files that are only {@code $ref} targets, by path. */
  public Map<String, Document> files() {
    return Collections.unmodifiableMap(files);
  }

  /** The documents that answer a lookup, oldest written first. */
  public List<Document> answering(String key) {
    return byKey.getOrDefault(key, List.of()).stream()
        .sorted(Comparator.comparingLong(Document::generation).thenComparing(Document::fingerprint))
        .toList();
  }

  /** The subjects that something has been set for. */
  public Collection<Subject> configured() {
    return Collections.unmodifiableCollection(subjects.values());
  }

  public Subject subject(String name) {
    Subject subject = subjects.get(name);
    return subject != null ? subject : new Subject(name, null, SubjectSettings.NONE, null);
  }

  /** The pipeline settings that apply to a subject's versions, however they are registered. */
  public SubjectSettings settings(String name) {
    Subject subject = subject(name);
    return (subject.pipeline() != null ? subject : subject(Subject.OTHERS)).settings();
  }

  /**
   * The compatibility level that a subject has from its pipeline, in the pipeline file or in the
   * latest schema that came from there. No API can change it.
   */
  public @Nullable Level pipelineLevel(String name) {
    Settings inSchema =
        versions(name).descendingMap().values().stream()
            .map(Version::document)
            .filter(document -> document.pipeline() != null)
            .findFirst()
            .filter(document -> document.text().contains(Settings.KEYWORD))
            .map(
                document ->
                    Settings.of(document.written().body().path(Settings.KEYWORD), Place.ROOT))
            .orElse(Settings.NONE);
    Compatibility level =
        Settings.of(settings(name).subject(), Place.PIPELINE)
            .over(inSchema)
            .over(Settings.of(settings(name).defaults(), Place.PIPELINE))
            .get(Setting.COMPATIBILITY);
    return level == null ? null : Level.valueOf(level.name());
  }

  /** The level that a subject's next version is held to. */
  public Level level(String name) {
    return Stream.of(
            pipelineLevel(name),
            subject(name).compatibility(),
            subject(Subject.OTHERS).compatibility())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(Level.NONE);
  }

  public Build build(Version version) {
    return Objects.requireNonNull(builds.get(version.id()));
  }

  /** The versions that reach a version through references, at any remove. */
  public List<Version> dependants(Version version) {
    return dependingOn(version.document().keys()).stream()
        .filter(other -> other.id() != version.id())
        .toList();
  }

  /** The versions whose revisions were built with any of these lookups. */
  public List<Version> dependingOn(Set<String> keys) {
    return byId.values().stream()
        .filter(version -> build(version).dependencies().stream().anyMatch(keys::contains))
        .toList();
  }

  /** Whether something has changed since the last attempt to build a version, if any was made. */
  public boolean stale(Version version) {
    Build build = builds.get(version.id());
    return build == null
        || !build.inputs().equals(inputs(version, build.dependencies(), build.problem() != null));
  }

  /** A fingerprint of what a build depends on. One that failed may be mended by any document. */
  public String inputs(Version version, Set<String> dependencies, boolean failed) {
    SubjectSettings settings = settings(version.subject());
    List<String> parts = new ArrayList<>();
    parts.add(BUILDER);
    parts.add(version.document().fingerprint());
    parts.add(settings.defaults().toString());
    parts.add(settings.subject().toString());
    parts.add(failed ? Long.toString(written) : "");
    for (String key : new TreeSet<>(dependencies)) {
      parts.add(key);
      answering(key).forEach(document -> parts.add(document.fingerprint()));
    }
    return Stored.fingerprint(parts);
  }

  private void replace(@Nullable Document old, Document document, Contents shared) {
    if (old != null) {
      old.keys().forEach(key -> ownAnswers(key, shared).remove(old));
    }
    document.keys().forEach(key -> ownAnswers(key, shared).add(document));
    written = Math.max(written, document.generation());
  }

  /** Collections are shared with the earlier contents until they are first changed. */
  @SuppressWarnings("ReferenceEquality")
  private List<Document> ownAnswers(String key, Contents shared) {
    List<Document> answers = byKey.get(key);
    if (answers == null || answers == shared.byKey.get(key)) {
      answers = new ArrayList<>(answers == null ? List.of() : answers);
      byKey.put(key, answers);
    }
    return answers;
  }

  @SuppressWarnings("ReferenceEquality")
  private NavigableMap<Label, Version> ownVersions(String subject, Contents shared) {
    NavigableMap<Label, Version> versions = bySubject.get(subject);
    if (versions == null || versions == shared.bySubject.get(subject)) {
      versions = new TreeMap<>(versions(subject));
      bySubject.put(subject, versions);
    }
    return versions;
  }
}
