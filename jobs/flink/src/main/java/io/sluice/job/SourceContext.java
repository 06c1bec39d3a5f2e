package io.sluice.job;

import io.sluice.events.Span;
import io.sluice.pipeline.Pipeline;
import io.sluice.revision.Revisions;
import java.io.Serializable;
import java.util.List;

/**
 * What every source knows of the job that it is part of. It may be used by enumerators and readers
 * alike.
 *
 * <p>After a restore a source reads each split from the later of Flink's state and the ledger. The
 * state is ahead where a checkpoint's commit is still to be made, and the ledger is ahead where the
 * state is an older savepoint.
 *
 * @param follow whether the job streams, or ends with what the sources hold at its start
 */
public record SourceContext(Pipeline pipeline, boolean follow, Notices notices)
    implements Serializable {

  /** A context whose notices nobody watches. */
  public SourceContext(Pipeline pipeline, boolean follow) {
    this(pipeline, follow, Notices.unwatched());
  }

  /** Finishes the ledger's head, and gives the joined spans of all the pipeline's sources. */
  public List<Span> positions() {
    throw new UnsupportedOperationException();
  }

  /** The registry as it is now. */
  public Revisions revisions() {
    throw new UnsupportedOperationException();
  }
}
