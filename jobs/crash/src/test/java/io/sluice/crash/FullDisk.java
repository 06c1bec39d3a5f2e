package io.sluice.crash;

import io.sluice.catalog.LakeFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.iceberg.io.DelegateFileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/**
 * Sluice's own file access, on a disk that fills up on cue. While the cue file exists, the first
 * write to a location that holds its text fails halfway, and then every write does.
 */
public final class FullDisk implements DelegateFileIO {
  private static final long serialVersionUID = 1L;

  /** The catalog property that names the cue file. It is emptied once the disk is full. */
  static final String CUE = "full-disk.cue";

  private final LakeFileIO real = new LakeFileIO();
  private String cue;

  @Override
  public void initialize(Map<String, String> properties) {
    real.initialize(properties);
    cue = properties.get(CUE);
  }

  @Override
  public Map<String, String> properties() {
    return real.properties();
  }

  @Override
  public InputFile newInputFile(String location) {
    return real.newInputFile(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    OutputFile file = real.newOutputFile(location);
    return isFullAt(location) ? new Truncated(file) : file;
  }

  @Override
  public void deleteFile(String location) {
    real.deleteFile(location);
  }

  @Override
  public void deleteFiles(Iterable<String> locations) {
    real.deleteFiles(locations);
  }

  @Override
  public Iterable<FileInfo> listPrefix(String prefix) {
    return real.listPrefix(prefix);
  }

  @Override
  public void deletePrefix(String prefix) {
    real.deletePrefix(prefix);
  }

  @Override
  public void close() {
    real.close();
  }

  private boolean isFullAt(String location) {
    try {
      if (!location.contains(Files.readString(Path.of(cue)))) {
        return false;
      }
      Files.write(Path.of(cue), new byte[0], StandardOpenOption.TRUNCATE_EXISTING);
      return true;
    } catch (IOException noCue) {
      return false;
    }
  }

  private record Truncated(OutputFile file) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return createOrOverwrite();
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return new Overflowing(file.createOrOverwrite());
    }

    @Override
    public String location() {
      return file.location();
    }

    @Override
    public InputFile toInputFile() {
      return file.toInputFile();
    }
  }

  /** As behind a buffer, the error shows only when the file is closed. */
  private static final class Overflowing extends PositionOutputStream {
    private static final int ROOM = 100;

    private final PositionOutputStream out;
    private long position;

    Overflowing(PositionOutputStream out) {
      this.out = out;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      if (position++ < ROOM) {
        out.write(value);
      }
    }

    @Override
    public void close() throws IOException {
      out.close();
      throw new IOException("No space left on device");
    }
  }
}
