package io.sluice.conform;

import io.sluice.job.SourceContext;
import io.sluice.job.Stateless;
import io.sluice.job.Stops;
import io.sluice.registry.Registry;
import io.sluice.registry.Unavailable;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Polls the registry once for the whole job, and sends each new entry to every subtask. A subtask
 * that joins gets the newest entry, from which it can tell whether it has missed any. A bounded job
 * is sent nothing: it takes the log as it finds it.
 */
final class LogBroadcaster implements SplitEnumerator<LogEntry, Stateless> {
  private static final Duration POLL_EVERY = Duration.ofMillis(250);

  /** Of a burst only the end is sent, and subtasks fetch the rest at their own pace. */
  private static final int MOST_AT_ONCE = 32;

  private final SourceContext context;
  private final SplitEnumeratorContext<LogEntry> flink;
  private final RevisionLog log;

  /** Belongs to the polling thread. */
  private long polled;

  private @Nullable LogEntry newest;

  LogBroadcaster(SourceContext context, SplitEnumeratorContext<LogEntry> flink) {
    this.context = context;
    this.flink = flink;
    this.log = Registry.log(context.pipeline().registry());
  }

  @Override
  public void start() {
    if (context.follow()) {
      flink.callAsync(() -> Stops.guard(this::poll), this::send, 0, POLL_EVERY.toMillis());
    }
  }

  private List<LogEntry> poll() {
    Deque<Revision> gained = new ArrayDeque<>();
    polled =
        log.readAfter(
            polled,
            revision -> {
              gained.addLast(revision);
              if (gained.size() > MOST_AT_ONCE) {
                gained.removeFirst();
              }
            });
    return gained.stream().map(LogEntry::of).toList();
  }

  private void send(Collection<LogEntry> entries, @Nullable Throwable failure) {
    if (failure instanceof Unavailable) {
      context.notices().warn(PatientLog.WAITING + failure.getMessage());
    } else if (failure != null) {
      ExceptionUtils.rethrow(failure);
    } else {
      for (LogEntry entry : entries) {
        newest = entry;
        flink.registeredReaders().keySet().forEach(subtask -> flink.assignSplit(entry, subtask));
      }
    }
  }

  @Override
  public void addReader(int subtask) {
    if (!context.follow()) {
      flink.signalNoMoreSplits(subtask);
    } else if (newest != null) {
      flink.assignSplit(newest, subtask);
    }
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {}

  @Override
  public void addSplitsBack(List<LogEntry> entries, int subtask) {}

  @Override
  public Stateless snapshotState(long checkpointId) {
    return new Stateless();
  }

  @Override
  public void close() {
    log.close();
  }
}
