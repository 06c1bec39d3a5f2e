package io.sluice.catalog;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** A local file whose content and name are both on the disk once its stream has closed. */
record DurableFile(String location, Path path) implements InputFile, OutputFile {
  private static final int BUFFER_BYTES = 32 << 10;

  @Override
  public PositionOutputStream create() {
    if (exists()) {
      throw new AlreadyExistsException("File already exists: %s", location);
    }
    return createOrOverwrite();
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    try {
      makeFolder(parent(path));
      return new Stream(path);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create " + location, e);
    }
  }

  @Override
  public InputFile toInputFile() {
    return this;
  }

  @Override
  public boolean exists() {
    return Files.exists(path);
  }

  @Override
  public long getLength() {
    return input().getLength();
  }

  @Override
  public SeekableInputStream newStream() {
    return input().newStream();
  }

  /** Iceberg's own reader, which would do by itself if it kept the location's scheme. */
  private InputFile input() {
    return org.apache.iceberg.Files.localInput(path.toFile());
  }

  private static void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(parent(folder));
      Files.createDirectories(folder);
      syncName(folder);
    }
  }

  private static void syncName(Path entry) throws IOException {
    try (FileChannel folder = FileChannel.open(parent(entry))) {
      folder.force(true);
    }
  }

  private static Path parent(Path entry) {
    return Objects.requireNonNull(entry.toAbsolutePath().getParent());
  }

  private static final class Stream extends PositionOutputStream {
    private final Path path;
    private final FileOutputStream file;

    /** Thrift writes footers a byte at a time, and BufferedOutputStream would lock for each. */
    private final byte[] buffer = new byte[BUFFER_BYTES];

    private int buffered;
    private long position;
    private boolean closed;

    Stream(Path path) throws IOException {
      this.path = path;
      this.file = new FileOutputStream(path.toFile());
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      if (buffered == buffer.length) {
        drain();
      }
      buffer[buffered++] = (byte) value;
      position++;
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      if (length > buffer.length - buffered) {
        drain();
      }
      if (length > buffer.length) {
        file.write(bytes, start, length);
      } else {
        System.arraycopy(bytes, start, buffer, buffered, length);
        buffered += length;
      }
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (file) {
          drain();
          file.getFD().sync();
        }
        syncName(path);
      }
    }

    private void drain() throws IOException {
      file.write(buffer, 0, buffered);
      buffered = 0;
    }
  }
}
