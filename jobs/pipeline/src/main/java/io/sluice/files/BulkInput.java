package io.sluice.files;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is meant to be read many bytes at a time, and closes the one that it draws on. */
abstract class BulkInput extends InputStream {
  private final InputStream source;

  BulkInput(InputStream source) {
    this.source = source;
  }

  @Override
  public abstract int read(byte[] bytes, int start, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final void close() throws IOException {
    source.close();
  }
}
