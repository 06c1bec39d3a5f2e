package io.sluice.registry.store;

import io.sluice.registry.contents.Build;
import io.sluice.registry.contents.Changes;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Document;
import io.sluice.registry.contents.Feed;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.contents.Stored;
import io.sluice.registry.contents.Subject;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.Plan;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionCodec;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A registry in a database. Writers take turns, so the log and the ids have no gaps. */
public final class Store implements Feed {
  private static final int PAGE = 200;

  private final Database database;
  private final Mirror mirror = new Mirror(this);

  /** More to write in a plan's transaction. */
  public interface Rider {
    void write(Sql sql, Contents before, Plan plan) throws SQLException;
  }

  private Store(Database database) {
    this.database = database;
  }

  /** Opens {@code url}, with {@code user} and {@code password}, without connecting yet. */
  public static Store open(Map<String, String> settings) {
    return new Store(new Database(Engine.of(settings)));
  }

  public Database database() {
    return database;
  }

  public Mirror mirror() {
    return mirror;
  }

  /** Writes what the planner makes of the current contents, if that is anything. */
  public Plan commit(Function<Contents, Plan> planner) {
    Contents contents = mirror.contents();
    Plan plan = planner.apply(contents);
    return plan.isEmpty() ? plan : commit(contents, plan, planner, (sql, before, done) -> {});
  }

  /** Writes a plan, even an empty one, and the rider's part, both or neither. */
  public Plan commit(Function<Contents, Plan> planner, Rider rider) {
    Contents contents = mirror.contents();
    return commit(contents, planner.apply(contents), planner, rider);
  }

  /**
   * A plan is made before the lock is taken, so that a refusal creates nothing and a long build
   * keeps nobody waiting. If another writer came between, it is made once more under the lock.
   */
  private Plan commit(Contents planned, Plan first, Function<Contents, Plan> planner, Rider rider) {
    Plan plan =
        database.write(
            sql -> {
              boolean overtaken = head(sql).generation() != planned.generation();
              Contents before = overtaken ? mirror.contents() : planned;
              Plan last = overtaken ? planner.apply(before) : first;
              rider.write(sql, before, last);
              if (!last.isEmpty()) {
                write(sql, last);
              }
              return last;
            });
    if (!plan.isEmpty()) {
      mirror.committed(plan.changes(), plan.revisions());
    }
    return plan;
  }

  @Override
  public Changes since(long generation) {
    Changes latest = database.read(Changes.none(0, 0), Store::head);
    if (latest.generation() <= generation) {
      return latest;
    }
    return database.snapshot(
        sql -> {
          Changes head = head(sql);
          return new Changes(
              head.generation(),
              head.sequence(),
              entries(sql, "sluice_subjects", Subject.class, generation),
              entries(sql, "sluice_files", Document.class, generation),
              entries(sql, "sluice_versions", Version.class, generation),
              entries(sql, "sluice_builds", Build.class, generation));
        });
  }

  @Override
  public List<Revision> after(long sequence) {
    return page(sequence).parallelStream().map(RevisionCodec::decode).toList();
  }

  /** The next entries of the log, in their stored form. */
  public List<String> page(long after) {
    return database.read(
        List.of(),
        sql ->
            sql.list(
                "SELECT entry FROM sluice_log WHERE sequence > ? ORDER BY sequence LIMIT ?",
                row -> row.getString(1),
                after,
                PAGE));
  }

  @Override
  public void close() {
    database.close();
  }

  private static Changes head(Sql sql) throws SQLException {
    return sql.list(
            "SELECT generation, sequence FROM sluice_head",
            row -> Changes.none(row.getLong(1), row.getLong(2)))
        .get(0);
  }

  private static <T> List<T> entries(Sql sql, String table, Class<T> type, long after)
      throws SQLException {
    return sql.list(
        "SELECT entry FROM " + table + " WHERE generation > ?",
        row -> Stored.decode(row.getString(1), type),
        after);
  }

  private static void write(Sql sql, Plan plan) throws SQLException {
    Changes changes = plan.changes();
    long generation = changes.generation();
    put(sql, "sluice_subjects", changes.subjects(), Subject::name, generation);
    put(sql, "sluice_files", changes.files(), file -> String.valueOf(file.path()), generation);
    put(sql, "sluice_versions", changes.versions(), Version::id, generation);
    put(sql, "sluice_builds", changes.builds(), Build::id, generation);
    sql.each(
        plan.revisions(),
        "INSERT INTO sluice_log (sequence, entry) VALUES (?, ?)",
        revision -> List.of(revision.sequence(), RevisionCodec.encode(revision)));
    ValidationIndex.put(sql, plan.revisions());
    sql.update(
        "UPDATE sluice_head SET generation = ?, sequence = ?", generation, changes.sequence());
  }

  private static <T> void put(
      Sql sql, String table, List<T> entries, Function<T, Object> id, long generation)
      throws SQLException {
    sql.each(
        entries,
        """
        INSERT INTO %s (id, generation, entry) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET generation = excluded.generation, entry = excluded.entry
        """
            .formatted(table),
        entry -> List.of(id.apply(entry), generation, Stored.encode(entry)));
  }
}
