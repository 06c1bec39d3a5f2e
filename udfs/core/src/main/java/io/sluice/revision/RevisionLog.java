package io.sluice.revision;

import java.util.List;

/** The registry's log, as a running job reads it. */
public interface RevisionLog extends AutoCloseable {
  /**
   * The entries after {@code sequence}, in order and with no gap. A long log comes a page at a
   * time: read on until the list is empty.
   */
  List<Revision> after(long sequence);

  @Override
  void close();
}
