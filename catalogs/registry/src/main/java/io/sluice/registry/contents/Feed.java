package io.sluice.registry.contents;

import io.sluice.revision.RevisionLog;

/** A registry's changes, from its database or its server. */
public interface Feed extends RevisionLog {
  /** All that was written after a generation, as of one instant; from 0, the whole registry. */
  Changes since(long generation);
}
