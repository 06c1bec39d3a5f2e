package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.errors.Failure;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * The process's output, in UTF-8 whatever the locale. Java cannot tell which stream is a terminal,
 * so the launcher says.
 */
final class StandardStreams {
  private StandardStreams() {}

  /** Results reach a pipe or a file unchanged, and a write that fails ends the command. */
  static PrintWriter out() {
    Writer writer = new OutputStreamWriter(new Results(), UTF_8);
    return Boolean.getBoolean("sluice.terminal.out")
        ? new Screen(writer, true)
        : new PrintWriter(new BufferedWriter(writer, 1 << 16));
  }

  static PrintWriter err() {
    return new Screen(
        new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8),
        Boolean.getBoolean("sluice.terminal.err"));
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
