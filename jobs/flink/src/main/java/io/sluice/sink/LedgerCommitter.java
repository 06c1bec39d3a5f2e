package io.sluice.sink;

import io.sluice.job.SourceContext;
import io.sluice.job.Stops;
import io.sluice.lake.Delivery;
import io.sluice.lake.Lake;
import io.sluice.maintenance.Caretaker;
import io.sluice.pipeline.Pipeline;
import java.util.Collection;
import org.apache.flink.api.connector.sink2.Committer;
import org.jspecify.annotations.Nullable;

/**
 * Records each completed checkpoint's delivery in the ledger, and in a stream starts maintenance.
 *
 * <p>What Flink offers again after a restore is dropped. The sources have by then started from the
 * ledger, so either it was recorded or its events are being read again.
 */
final class LedgerCommitter implements Committer<Committable> {
  private final Pipeline pipeline;
  private final boolean follow;
  private final long restoredCheckpoint;

  /** Opened at the first commit, since all subtasks but one never have any. */
  private @Nullable Lake lake;

  private @Nullable Caretaker caretaker;

  LedgerCommitter(SourceContext context, long restoredCheckpoint) {
    this.pipeline = context.pipeline();
    this.follow = context.follow();
    this.restoredCheckpoint = restoredCheckpoint;
  }

  @Override
  public void commit(Collection<CommitRequest<Committable>> requests) {
    for (CommitRequest<Committable> request : requests) {
      Committable committable = request.getCommittable();
      if (committable.checkpoint() <= restoredCheckpoint
          || !Stops.guard(() -> record(committable.delivery()))) {
        request.signalAlreadyCommitted();
      }
    }
  }

  private boolean record(Delivery delivery) {
    if (lake == null) {
      lake = Lake.open(pipeline.lake(), pipeline.catalog());
      if (follow && pipeline.maintenance().automatic()) {
        caretaker = Caretaker.start(lake, pipeline.maintenance());
      }
    }
    return lake.ledger(pipeline.name()).commit(delivery);
  }

  @Override
  public void close() {
    if (caretaker != null) {
      caretaker.close();
    }
    if (lake != null) {
      lake.close();
    }
  }
}
