package io.sluice.registry;

import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.store.Store;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionLog;
import io.sluice.settings.Limits;
import java.util.List;
import java.util.Map;

/**
 * The schema registry, in a SQLite or Postgres database or behind a server's URL. Nothing is
 * created until there is something to store. Any number of threads and processes may use one
 * registry; in an outage calls throw {@link Unavailable}, and work again once it is over.
 */
public abstract sealed class Registry implements RevisionLog
    permits StoredRegistry, RemoteRegistry {
  final Mirror mirror;
  final Limits limits;

  Registry(Mirror mirror, Limits limits) {
    this.mirror = mirror;
    this.limits = limits;
  }

  /**
   * Opens a registry without connecting to it yet.
   *
   * @param settings {@code url}, and {@code user} and {@code password} or {@code token}
   */
  public static Registry open(Map<String, String> settings, Limits limits) {
    return isRemote(settings)
        ? new RemoteRegistry(new RegistryClient(settings), limits)
        : new StoredRegistry(Store.open(settings), limits);
  }

  /** The log alone, for a running job. It is empty for as long as nothing is registered. */
  public static RevisionLog log(Map<String, String> settings) {
    return open(settings, Limits.DEFAULT);
  }

  /** What {@link #register} would give, with nothing written or created. */
  public static Registration preview(
      Map<String, String> settings, Submission submission, Limits limits) {
    try (Registry registry = open(settings, limits)) {
      Contents contents = registry.contents();
      Plan plan = registry.plan(submission, contents);
      return new Registration(plan.revisions(), plan.after(registry.log(contents)), plan.notices());
    }
  }

  /** Whether the settings name a server rather than a database. */
  public static boolean isRemote(Map<String, String> settings) {
    return settings.getOrDefault("url", "").matches("(?is)https?://.*");
  }

  /**
   * Registers what is new or changed and rebuilds every version that depends on it, or else refuses
   * and changes nothing.
   */
  public abstract Registration register(Submission submission);

  /** The subjects, versions and files that are registered now. */
  public Contents contents() {
    return mirror.contents();
  }

  /** The whole log. */
  public List<Revision> all() {
    return log(contents());
  }

  /** The log as it stood when the registry had these contents. */
  public List<Revision> log(Contents contents) {
    return mirror.log(contents);
  }

  @Override
  public List<Revision> after(long sequence) {
    return mirror.feed().after(sequence);
  }

  @Override
  public void close() {
    mirror.feed().close();
  }

  Plan plan(Submission submission, Contents contents) {
    return submission.plan(contents, mirror, limits);
  }
}
