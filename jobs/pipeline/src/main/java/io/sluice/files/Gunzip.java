package io.sluice.files;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses every member of a gzip file, and of one that is cut short as much as there is. The
 * JDK's stream would not do: it takes anything unreadable after a member for the file's end.
 */
final class Gunzip extends BulkInput {
  private final InputStream compressed;
  private @Nullable GzipCompressorInputStream members;
  private boolean cutShort;

  Gunzip(InputStream compressed) {
    super(compressed);
    this.compressed =
        new BufferedInputStream(
            new BulkInput(compressed) {
              @Override
              public int read(byte[] bytes, int start, int length) {
                try {
                  return compressed.read(bytes, start, length);
                } catch (IOException e) {
                  // Kept apart from the decompressor's own, which mean that the file is damaged.
                  throw new UncheckedIOException(e);
                }
              }
            },
            1 << 16);
  }

  boolean isCutShort() {
    return cutShort;
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws IOException {
    if (cutShort) {
      return -1;
    }
    long before = decompressed();
    try {
      if (members == null) {
        if (atEnd()) {
          return -1;
        }
        members =
            GzipCompressorInputStream.builder()
                .setInputStream(compressed)
                .setDecompressConcatenated(true)
                .get();
      }
      return members.read(bytes, start, length);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (EOFException e) {
      cutShort = true;
      int count = (int) (decompressed() - before);
      return count == 0 ? -1 : count;
    } catch (IOException e) {
      throw new Damaged(e);
    }
  }

  /** Bytes that are not gzip. In a file that is being written, they may yet turn out to be. */
  static final class Damaged extends IOException {
    private static final long serialVersionUID = 1L;

    private Damaged(IOException cause) {
      super("it cannot be decompressed as gzip (" + cause.getMessage() + ")", cause);
    }
  }

  private long decompressed() {
    return members == null ? 0 : members.getBytesRead();
  }

  private boolean atEnd() throws IOException {
    compressed.mark(1);
    boolean end = compressed.read() < 0;
    compressed.reset();
    return end;
  }
}
