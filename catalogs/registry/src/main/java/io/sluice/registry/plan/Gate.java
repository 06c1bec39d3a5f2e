package io.sluice.registry.plan;

import io.sluice.errors.Refusal;
import io.sluice.evolution.BreakingChange;
import io.sluice.evolution.SchemaDiff;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Level;
import io.sluice.registry.contents.Report;
import io.sluice.registry.contents.Version;
import io.sluice.revision.Revision;
import io.sluice.schema.Label;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/**
 * Holds a new version to its subject's compatibility level.
 *
 * @param contents with the version in them
 * @param log with the version's revision in it
 */
record Gate(Contents contents, List<Revision> log) {
  /** Refuses a version that breaks its neighbours, or under a transitive level any other. */
  void check(Version version) {
    NavigableMap<Label, Version> all = contents.versions(version.subject());
    heldTo(all.headMap(version.label(), false).descendingMap().values())
        .forEach(earlier -> check(earlier, version));
    heldTo(all.tailMap(version.label(), false).values()).forEach(later -> check(version, later));
  }

  void check(Version earlier, Version later) {
    try {
      BreakingChange.check(
          SchemaDiff.of(Report.inForce(log, earlier).schema(), Report.inForce(log, later).schema()),
          contents.level(later.subject()).compatibility(),
          earlier.label(),
          later.label());
    } catch (Refusal refusal) {
      throw refusal.within(later.title());
    }
  }

  /** Deleting a version gets a producer past a level of its own, but not past the pipeline's. */
  private Stream<Version> heldTo(Collection<Version> nearestFirst) {
    if (nearestFirst.isEmpty()) {
      return Stream.empty();
    }
    String subject = nearestFirst.iterator().next().subject();
    Level level = contents.level(subject);
    boolean fixed = contents.pipelineLevel(subject) != null;
    return nearestFirst.stream()
        .filter(other -> fixed || !other.deleted())
        .limit(level == Level.NONE ? 0 : level.transitive() ? Long.MAX_VALUE : 1);
  }
}
