package io.sluice.sideline;

import io.sluice.lake.SidelineEntry;
import java.io.Serializable;
import org.apache.iceberg.expressions.Expression;

/** Some entries of the sideline, told apart by as little reading as will do. */
public interface Selection extends Serializable {
  /** How many of a file's entries are selected. */
  enum Share {
    NONE,
    /** Perhaps none, perhaps all: only reading them tells. */
    SOME,
    ALL
  }

  /** Holds for every selected entry. Manifests and files that cannot meet it are not opened. */
  Expression bounds();

  /** For a file within the {@link #bounds}. */
  Share share(Contents file);

  /** It must not look at the event's content, which may not have been read. */
  boolean admits(SidelineEntry entry);
}
