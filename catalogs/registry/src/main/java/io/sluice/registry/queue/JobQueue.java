package io.sluice.registry.queue;

import io.sluice.columns.Column;
import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.evolution.BreakingChange;
import io.sluice.registry.Outcome;
import io.sluice.registry.Submission;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mapping;
import io.sluice.registry.contents.Stored;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.plan.Planner;
import io.sluice.registry.plan.Publication;
import io.sluice.registry.store.Sql;
import io.sluice.registry.store.Store;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.settings.Limits;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Registrations that wait their turn in the registry's database. A job's outcome is written in the
 * transaction that holds its effects, so nothing is ever claimed: whichever worker commits first
 * has done the job, and one that is killed has done none of it.
 */
public final class JobQueue {
  private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);
  private static final String PUBLICATION = "publication";
  private static final String SUBMISSION = "submission";

  private final Store store;
  private final Limits limits;

  /** A job that has been queued; its outcome is null while it is pending. */
  public record Job(long id, @Nullable Outcome outcome) {}

  private record Pending(long id, String kind, String request) {}

  /** Rolls back a transaction whose job another worker has finished. */
  private static final class AlreadyDone extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  public JobQueue(Store store, Limits limits) {
    this.store = store;
    this.limits = limits;
  }

  public long add(Publication publication) {
    return add(PUBLICATION, Stored.encode(publication));
  }

  public long add(Submission submission) {
    return add(SUBMISSION, Stored.encode(submission));
  }

  public Optional<Job> job(long id) {
    return first(
        "SELECT outcome FROM sluice_jobs WHERE id = ?",
        row -> {
          String outcome = row.getString(1);
          return new Job(id, outcome == null ? null : Stored.decode(outcome, Outcome.class));
        },
        id);
  }

  public long pending() {
    return store
        .database()
        .read(0L, sql -> sql.number("SELECT count(*) FROM sluice_jobs WHERE outcome IS NULL"));
  }

  /** Runs the oldest pending job; false if there is none. */
  public boolean runNext() {
    Optional<Pending> next =
        first(
            "SELECT id, kind, request FROM sluice_jobs WHERE outcome IS NULL ORDER BY id LIMIT 1",
            row -> new Pending(row.getLong(1), row.getString(2), row.getString(3)));
    next.ifPresent(this::run);
    return next.isPresent();
  }

  /** Forgets the finished jobs that were queued before a time. */
  public void forget(Instant before) {
    String old = "FROM sluice_jobs WHERE outcome IS NOT NULL AND queued_at < ?";
    long millis = before.toEpochMilli();
    if (first("SELECT id " + old + " LIMIT 1", row -> row.getLong(1), millis).isPresent()) {
      store.database().write(sql -> sql.update("DELETE " + old, millis));
    }
  }

  private long add(String kind, String request) {
    return store
        .database()
        .write(
            sql -> {
              sql.update("UPDATE sluice_head SET last_job = last_job + 1");
              long id = sql.number("SELECT last_job FROM sluice_head");
              sql.update(
                  "INSERT INTO sluice_jobs (id, kind, queued_at, request) VALUES (?, ?, ?, ?)",
                  id,
                  kind,
                  Instant.now().toEpochMilli(),
                  request);
              return id;
            });
  }

  /** A Failure is the registry's and leaves the job pending; anything else is the job's own. */
  private void run(Pending job) {
    try {
      if (job.kind().equals(PUBLICATION)) {
        publish(job.id(), Stored.decode(job.request(), Publication.class));
      } else {
        submit(job.id(), Stored.decode(job.request(), Submission.class));
      }
    } catch (AlreadyDone e) {
      LOG.debug("another server has done job {}", job.id());
    } catch (Refusal refusal) {
      fail(job.id(), String.valueOf(refusal.getMessage()), refusal instanceof BreakingChange);
    } catch (Failure failure) {
      throw failure;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
      LOG.error("job {} could not be run", job.id(), fault);
      fail(job.id(), "the server could not build this schema; its log has the cause", false);
    }
  }

  private void publish(long id, Publication publication) {
    store.commit(
        contents -> new Planner(contents, store.mirror(), limits).publish(publication),
        (sql, before, plan) -> {
          finish(sql, id, published(before, plan));
          Rebuilds.changed(sql, plan);
        });
  }

  private void submit(long id, Submission submission) {
    store.commit(
        contents -> submission.plan(contents, store.mirror(), limits),
        (sql, before, plan) ->
            finish(
                sql,
                id,
                new Outcome.Submitted(
                    plan.changes().sequence(), plan.revisions().size(), plan.notices())));
  }

  private Outcome published(Contents before, Plan plan) {
    Version version = plan.versions().get(0);
    List<Mapping> columns = List.of();
    int number;
    if (plan.revisions().isEmpty()) {
      number = before.build(version).revision();
    } else {
      Revision revision = plan.revisions().get(0);
      number = revision.number();
      List<Revision> earlier =
          store.mirror().log(before).stream()
              .filter(each -> each.subject().equals(version.subject()))
              .toList();
      List<Column> existing = Revisions.of(earlier).tableColumns(version.subject());
      columns = Mapping.added(existing, revision.columns());
    }
    return new Outcome.Published(
        version.subject(),
        version.label(),
        version.id(),
        number,
        !plan.revisions().isEmpty(),
        columns,
        plan.notices());
  }

  private void fail(long id, String error, boolean incompatible) {
    store.database().write(sql -> record(sql, id, new Outcome.Failed(error, incompatible)));
  }

  private static void finish(Sql sql, long id, Outcome outcome) throws SQLException {
    if (!record(sql, id, outcome)) {
      throw new AlreadyDone();
    }
  }

  private static boolean record(Sql sql, long id, Outcome outcome) throws SQLException {
    String change =
        "UPDATE sluice_jobs SET outcome = ?, request = NULL WHERE id = ? AND outcome IS NULL";
    return sql.update(change, Stored.encode(outcome), id) == 1;
  }

  private <T> Optional<T> first(String query, Sql.Row<T> row, Object... values) {
    return store.database().read(List.<T>of(), sql -> sql.list(query, row, values)).stream()
        .findFirst();
  }
}
