package io.sluice.filesource;

import io.sluice.events.EventBatch;
import io.sluice.files.FileSet;
import io.sluice.files.FileSplit;
import io.sluice.files.Outcome;
import io.sluice.files.SplitReader;
import io.sluice.files.SplitReaders;
import io.sluice.job.LakeOverflow;
import io.sluice.job.SourceContext;
import io.sluice.job.SourceLag;
import io.sluice.job.Spread;
import io.sluice.revision.Revisions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads in the task's own thread, a batch at each poll, so that the bytes are still in the core's
 * cache when they are judged.
 */
final class FileReader implements SourceReader<EventBatch, Assignment> {
  private final SourceReaderContext context;
  private final FileSet files;
  private final int index;
  private final SourceContext job;
  private final LakeOverflow overflow;
  private final SplitReaders readers;
  private final SourceLag lag;
  private final Deque<FileSplit> splits = new ArrayDeque<>();
  private final List<Outcome> outcomes = new ArrayList<>();

  private CompletableFuture<Void> available = new CompletableFuture<>();
  private @Nullable SplitReader reader;
  private @Nullable Revisions revisions;
  private long progress;
  private boolean noMoreSplits;

  FileReader(SourceReaderContext context, FileSet files, int index, SourceContext job) {
    this.context = context;
    this.files = files;
    this.index = index;
    this.job = job;
    lag = new SourceLag(context.metricGroup());
    overflow = new LakeOverflow(job.pipeline());
    readers = new SplitReaders(files, this::revisions, overflow);
  }

  @Override
  public void start() {}

  @Override
  public InputStatus pollNext(ReaderOutput<EventBatch> output) {
    return job.notices().watch(() -> readBatch(output));
  }

  private InputStatus readBatch(ReaderOutput<EventBatch> output) {
    if (reader == null) {
      if (splits.isEmpty()) {
        available = available.isDone() ? new CompletableFuture<>() : available;
        return noMoreSplits ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      }
      reader = readers.open(splits.remove());
      progress = 0;
    }
    reader.expect(Spread.versions());
    EventBatch batch = reader.next();
    job.notices().advance(index, reader.progress() - progress);
    progress = reader.progress();
    if (batch != null) {
      output.collect(batch);
      return InputStatus.MORE_AVAILABLE;
    }
    outcomes.add(reader.outcome());
    reader.close();
    reader = null;
    if (splits.isEmpty()) {
      context.sendSourceEventToCoordinator(new Report(List.copyOf(outcomes)));
      outcomes.clear();
      lag.caughtUp();
    }
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return available;
  }

  @Override
  public void addSplits(List<Assignment> assignments) {
    for (Assignment assignment : assignments) {
      splits.addAll(assignment.splits());
      lag.behind(assignment.waited());
    }
    if (job.follow()) {
      revisions = null;
    }
    available.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    noMoreSplits = true;
    available.complete(null);
  }

  @Override
  public List<Assignment> snapshotState(long checkpoint) {
    return List.of();
  }

  @Override
  public void close() throws Exception {
    IOUtils.closeAll(reader, files, overflow);
  }

  private Revisions revisions() {
    if (revisions == null) {
      revisions = job.revisions();
    }
    return revisions;
  }
}
