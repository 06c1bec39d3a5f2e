package io.sluice.revision;

import java.util.List;
import java.util.function.Consumer;

/** The registry's log, as a running job reads it. */
public interface RevisionLog extends AutoCloseable {
  /**
   * The entries after {@code sequence}, in order and with no gap. A long log comes a page at a
   * time: read on until the list is empty.
   */
  List<Revision> after(long sequence);

  /** Reads all the entries after {@code sequence}, and gives the sequence that it has reached. */
  default long readAfter(long sequence, Consumer<Revision> reader) {
    long reached = sequence;
    for (List<Revision> page = after(reached); !page.isEmpty(); page = after(reached)) {
      page.forEach(reader);
      reached = page.get(page.size() - 1).sequence();
    }
    return reached;
  }

  @Override
  void close();
}
