package io.sluice.registry.contents;

import io.sluice.errors.Failure;
import io.sluice.revision.Revision;
import io.sluice.schema.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A registry's contents and log in memory, which read each change once. Thread-safe. */
public final class Mirror {
  private final Feed feed;
  private final Object logLock = new Object();
  private volatile Contents contents = Contents.EMPTY;
  private volatile List<Revision> log = List.of();

  public Mirror(Feed feed) {
    this.feed = feed;
  }

  public Feed feed() {
    return feed;
  }

  /** The contents with every change that was committed before this call. */
  public Contents contents() {
    return advance(feed.since(contents.generation()));
  }

  /**
   * A version, for the parts of it that never change. One that has been seen under its label needs
   * no look at the feed.
   */
  public Version identify(String subject, String label) {
    Label exact = Label.tryParse(label);
    Version seen = exact == null ? null : contents.versions(subject).get(exact);
    return seen != null ? seen : contents().require(subject, label);
  }

  /** The log as it stood when the registry had these contents. */
  public List<Revision> log(Contents at) {
    int length = Math.toIntExact(at.sequence());
    while (log.size() < length) {
      synchronized (logLock) {
        if (log.size() < length) {
          List<Revision> page = feed.after(log.size());
          if (page.isEmpty()) {
            throw new Failure("the registry's log has lost entries: restore it from a backup");
          }
          append(page);
        }
      }
    }
    return log.subList(0, length);
  }

  /** Takes in what this process has just committed on top of contents that it read from here. */
  public void committed(Changes changes, List<Revision> revisions) {
    advance(changes);
    synchronized (logLock) {
      append(revisions);
    }
  }

  private synchronized Contents advance(Changes changes) {
    if (changes.generation() > contents.generation()) {
      contents = contents.with(changes);
    }
    return contents;
  }

  private void append(List<Revision> revisions) {
    List<Revision> longer = new ArrayList<>(log);
    for (Revision revision : revisions) {
      if (revision.sequence() == longer.size() + 1L) {
        longer.add(revision);
      }
    }
    log = Collections.unmodifiableList(longer);
  }
}
