package io.sluice.sink;

import java.io.Serializable;

/**
 * How the open files of one JVM share a third of its heap. The rest is left to the batches being
 * read, the schemas and the collector.
 *
 * @param slots the parallel copies of the job in the JVM
 */
record WriteBudget(int slots) implements Serializable {
  long rows() {
    return perSlot() - sideline();
  }

  /** The sideline is one table, where rows may go to thousands. */
  long sideline() {
    return perSlot() / 8;
  }

  private long perSlot() {
    return Runtime.getRuntime().maxMemory() / 3 / slots;
  }
}
