package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.errors.Failure;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/**
 * The process's output, in UTF-8 whatever the locale. Java cannot tell which stream is a terminal,
 * so the launcher says.
 */
final class StandardStreams {
  private StandardStreams() {}

  /** Results reach a pipe or a file unchanged, and a write that fails ends the command. */
  static PrintWriter out() {
    Results results = new Results();
    return Boolean.getBoolean("sluice.terminal.out")
        ? new Screen(new OutputStreamWriter(results, UTF_8), true)
        : new Pipe(results);
  }

  static PrintWriter err() {
    return new Screen(
        new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8),
        Boolean.getBoolean("sluice.terminal.err"));
  }

  /** Results that no terminal gets, which may therefore be any bytes. */
  static final class Pipe extends PrintWriter {
    private final OutputStream bytes;

    private Pipe(OutputStream bytes) {
      super(new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16));
      this.bytes = bytes;
    }

    void copy(InputStream in) throws IOException {
      flush();
      in.transferTo(bytes);
    }
  }

  /** Whoever read the results has stopped reading. */
  static final class PipeClosed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Throws what a {@link PrintWriter} does not swallow, once; later writes are dropped. */
  private static final class Results extends OutputStream {
    private OutputStream target = new FileOutputStream(FileDescriptor.out);

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      try {
        target.write(bytes, start, length);
      } catch (IOException e) {
        target = nullOutputStream();
        throw "Broken pipe".equals(e.getMessage())
            ? new PipeClosed()
            : new Failure("cannot write the results: " + e.getMessage(), e);
      }
    }
  }
}
