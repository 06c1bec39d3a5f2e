package io.sluice.files;

import io.sluice.judge.Headers;
import io.sluice.revision.Revisions;
import java.util.function.Supplier;

/** Opens the splits of one source, for one thread. */
public final class SplitReaders {
  /** Within a core's cache, and below the size at which the JVM's collector treats arrays apart. */
  static final int BATCH_BYTES = 256 << 10;

  private final FileSet files;
  private final Supplier<Headers> headers;
  private final Overflow overflow;

  /**
   * Readers that leave each event's line unknown, as a split may start anywhere.
   *
   * @param revisions asked at each CSV file, for the fields that its header may name
   */
  public SplitReaders(FileSet files, Supplier<Revisions> revisions, Overflow overflow) {
    this.files = files;
    this.headers = () -> new Headers(files.source().identify(), revisions.get());
    this.overflow = overflow;
  }

  public SplitReader open(FileSplit split) {
    return new SplitReader(files, split, headers, overflow, BATCH_BYTES, false);
  }
}
