package io.sluice.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Where the files of one {@link Location} are kept. */
interface Store extends AutoCloseable {

  /**
   * The file that is the root, or the files under it, in any order.
   *
   * @param enters which folders to look in, by their path under the root; only a hint
   * @param problems told of each folder that cannot be listed
   */
  List<FileEntry> list(Predicate<String> enters, Consumer<String> problems);

  /** Whether the root is there, even if it holds nothing. */
  boolean exists();

  /**
   * The stored bytes from {@code from} up to at least {@code to}, which is greater.
   *
   * @throws FileMoved if the file is no longer the one that was listed
   */
  InputStream open(FileEntry file, long from, long to) throws IOException;

  @Override
  default void close() {}
}
