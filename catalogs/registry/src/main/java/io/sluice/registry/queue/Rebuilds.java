package io.sluice.registry.queue;

import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Stored;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.plan.Planner;
import io.sluice.registry.store.Database;
import io.sluice.registry.store.Sql;
import io.sluice.registry.store.Store;
import io.sluice.registry.store.ValidationIndex;
import io.sluice.revision.Revision;
import io.sluice.settings.Limits;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The versions that wait to be built or indexed again. Each step takes its work off the queue in
 * the transaction that does it, so any number of workers may run, and be killed, at any time.
 */
public final class Rebuilds {
  /** Few enough that a registration is not kept waiting long. */
  private static final int BATCH = 100;

  private final Store store;
  private final Database database;
  private final Limits limits;

  /** A generation at which the backfill found nothing, so that no version of it is stale. */
  private volatile long sound;

  public Rebuilds(Store store, Limits limits) {
    this.store = store;
    this.database = store.database();
    this.limits = limits;
  }

  /** Notes the lookups whose answers a plan changes, at a cost that no dependant adds to. */
  static void changed(Sql sql, Plan plan) throws SQLException {
    sql.each(
        plan.changes().versions(),
        "INSERT INTO sluice_changed (lookups) VALUES (?)",
        version -> List.of(Stored.encode(version.document().keys())));
  }

  /** Queues every version that depends on a changed lookup; false if none has changed. */
  public boolean findDependants() {
    if (count("sluice_changed") == 0) {
      return false;
    }
    return database.write(
        sql -> {
          Set<String> keys = new HashSet<>();
          sql.list(
                  "SELECT lookups FROM sluice_changed",
                  row -> List.of(Stored.decode(row.getString(1), String[].class)))
              .forEach(keys::addAll);
          Contents contents = store.mirror().contents();
          Stream<Version> broken =
              contents.versions().stream().filter(v -> contents.build(v).problem() != null);
          add(
              sql,
              Stream.concat(contents.dependingOn(keys).stream(), broken)
                  .filter(contents::stale)
                  .toList());
          sql.update("DELETE FROM sluice_changed");
          return true;
        });
  }

  /** Builds and indexes some of the queued versions; false if there are none. */
  public boolean runSome() {
    List<Integer> ids =
        database.read(
            List.of(),
            sql ->
                sql.list(
                    "SELECT id FROM sluice_rebuilds ORDER BY id LIMIT ?",
                    row -> row.getInt(1),
                    BATCH));
    if (ids.isEmpty()) {
      return false;
    }
    store.commit(
        contents ->
            new Planner(contents, store.mirror(), limits)
                .rebuild(
                    ids.stream().map(id -> Objects.requireNonNull(contents.withId(id))).toList()),
        (sql, before, plan) -> {
          ValidationIndex.put(sql, unchanged(before, plan, Set.copyOf(ids)));
          sql.each(ids, "DELETE FROM sluice_rebuilds WHERE id = ?", List::of);
        });
    return true;
  }

  /** Queues every version that the index lacks or holds stale, and says how many there are. */
  public int backfill() {
    Contents contents = store.mirror().contents();
    Map<Integer, Integer> indexed = database.read(Map.of(), ValidationIndex::revisions);
    List<Version> wanting =
        contents.versions().stream()
            .filter(
                version ->
                    indexed.getOrDefault(version.id(), 0) != contents.build(version).revision()
                        || (contents.generation() != sound && contents.stale(version)))
            .toList();
    if (wanting.isEmpty()) {
      sound = contents.generation();
      return 0;
    }
    return database.write(sql -> add(sql, wanting));
  }

  /** How much waits: changes whose dependants are still to be found, and queued versions. */
  public long pending() {
    return count("sluice_changed") + count("sluice_rebuilds");
  }

  /** The revisions in force of those versions to which the plan gives no new one. */
  private List<Revision> unchanged(Contents before, Plan plan, Set<Integer> ids) {
    Map<Integer, Revision> inForce = new HashMap<>();
    store.mirror().log(before).stream()
        .filter(revision -> ids.contains(revision.id()))
        .forEach(revision -> inForce.put(revision.id(), revision));
    plan.revisions().forEach(revision -> inForce.remove(revision.id()));
    return List.copyOf(inForce.values());
  }

  private static int add(Sql sql, List<Version> versions) throws SQLException {
    sql.each(
        versions,
        "INSERT INTO sluice_rebuilds (id) VALUES (?) ON CONFLICT DO NOTHING",
        version -> List.of(version.id()));
    return versions.size();
  }

  private long count(String table) {
    return database.read(0L, sql -> sql.number("SELECT count(*) FROM " + table));
  }
}
