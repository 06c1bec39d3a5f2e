package io.sluice.cli.run;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.cli.Options;
import io.sluice.cli.Summary;
import io.sluice.job.Cluster;
import io.sluice.job.NoticeBoard;
import io.sluice.job.Stops;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import io.sluice.registry.Registration;
import io.sluice.registry.Registry;
import io.sluice.registry.SchemaFolder;
import io.sluice.replay.Healing;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Takes a run's schemas from their folder to the registry, and from there to the lake's metadata.
 */
final class Schemas implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

  private final Options options;
  private final NoticeBoard board;
  private final Pipeline pipeline;
  private final Registry registry;
  private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
  private List<String> filesSeen = List.of();
  private long published;

  Schemas(Options options, NoticeBoard board) {
    this.options = options;
    this.board = board;
    this.pipeline = options.pipelineFile().pipeline();
    this.registry = Registry.open(pipeline.registry(), pipeline.limits());
  }

  /** Registers what is new, or refuses and writes nothing. */
  synchronized void register() {
    filesSeen = files();
    Registration done = registry.register(options.pipelineFile().submission());
    Summary.announce(done.added(), options);
    done.notices().forEach(board.notices()::warn);
  }

  /** Brings {@code sluice.table_metadata} up to the registry. */
  void publish() {
    if (published > 0 && registry.after(published).isEmpty()) {
      return;
    }
    List<Revision> log = registry.all();
    try (Lake lake = Lake.open(pipeline.lake(), pipeline.catalog())) {
      lake.publish(log);
    }
    published = log.size();
  }

  /**
   * Goes on doing both while the job streams. The folder is also looked at whenever an event names
   * an unknown schema, so that a schema saved before its event was produced is always found.
   */
  void watch() {
    board.onSchemaMissed(this::registerChanges);
    long every = LOOK_EVERY.toMillis();
    var unused = watcher.scheduleWithFixedDelay(this::keepUp, every, every, MILLISECONDS);
  }

  private void keepUp() {
    registerChanges();
    try {
      publish();
    } catch (RuntimeException e) {
      board.notices().warn("table_metadata is behind for now: " + e.getMessage());
    }
  }

  /** A bad file must not end a stream. It is tried again when the folder next changes. */
  private synchronized void registerChanges() {
    try {
      if (!files().equals(filesSeen)) {
        register();
      }
    } catch (RuntimeException e) {
      if (!Stops.isFinal(e)) {
        filesSeen = List.of();
      }
      board.notices().warn("the schemas' changes are not registered: " + e.getMessage());
    }
  }

  private List<String> files() {
    SchemaFolder folder = options.pipelineFile().schemas();
    return folder == null ? List.of() : folder.stamps();
  }

  /** Replays the sidelined events whose schemas have changed, and drops those past their time. */
  void heal(Cluster cluster) {
    new Healing(pipeline, options.err()::println).once(Revisions.of(registry.all()), cluster);
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    registry.close();
  }
}
