package io.sluice.sink;

import io.sluice.job.Stops;
import io.sluice.lake.Delivery;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import java.util.Collection;
import org.apache.flink.api.connector.sink2.Committer;
import org.jspecify.annotations.Nullable;

/**
 * Records each completed checkpoint's delivery in the ledger.
 *
 * <p>What Flink offers again after a restore is dropped. The sources have by then started from the
 * ledger, so either it was recorded or its events are being read again.
 */
final class LedgerCommitter implements Committer<Committable> {
  private final Pipeline pipeline;
  private final long restoredCheckpoint;

  /** Opened at the first commit, since all subtasks but one never have any. */
  private @Nullable Lake lake;

  LedgerCommitter(Pipeline pipeline, long restoredCheckpoint) {
    this.pipeline = pipeline;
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
    }
    return lake.ledger(pipeline.name()).commit(delivery);
  }

  @Override
  public void close() {
    if (lake != null) {
      lake.close();
    }
  }
}
