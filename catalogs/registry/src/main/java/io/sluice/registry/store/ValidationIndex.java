package io.sluice.registry.store;

import io.sluice.revision.Revision;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Each version's self-contained schema, ready to be served. It can be restored from the log. */
public final class ValidationIndex {
  private ValidationIndex() {}

  /** The schema of the revision with this number. */
  public record Entry(int revision, String schema) {}

  public static Optional<Entry> get(Sql sql, int id) throws SQLException {
    return sql
        .list(
            "SELECT revision, content FROM sluice_index WHERE id = ?",
            row -> new Entry(row.getInt(1), row.getString(2)),
            id)
        .stream()
        .findFirst();
  }

  /** The number of the revision that the index holds, by the id of its version. */
  public static Map<Integer, Integer> revisions(Sql sql) throws SQLException {
    return sql
        .list("SELECT id, revision FROM sluice_index", r -> Map.entry(r.getInt(1), r.getInt(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public static void put(Sql sql, List<Revision> revisions) throws SQLException {
    sql.each(
        revisions,
        """
        INSERT INTO sluice_index (id, revision, content) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, content = excluded.content
        """,
        revision -> List.of(revision.id(), revision.number(), revision.schema()));
  }
}
