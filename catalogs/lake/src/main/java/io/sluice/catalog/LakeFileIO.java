package io.sluice.catalog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.ResolvingFileIO;

/**
 * Reads and writes local files directly and durably, where Hadoop would add checksum files and
 * start a process for each. Other locations go to the store that their scheme names.
 */
public final class LakeFileIO extends ResolvingFileIO {
  private static final long serialVersionUID = 1L;

  /** As everywhere in Iceberg, what follows the scheme is a plain path, with nothing escaped. */
  private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//)?");

  @Override
  public InputFile newInputFile(String location) {
    return isLocal(location) ? local(location) : super.newInputFile(location);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return isLocal(location) ? newInputFile(location) : super.newInputFile(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return isLocal(location) ? local(location) : super.newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    if (isLocal(location)) {
      deleteLocal(location);
    } else {
      super.deleteFile(location);
    }
  }

  @Override
  public void deleteFiles(Iterable<String> locations) {
    List<String> remote = new ArrayList<>();
    for (String location : locations) {
      if (isLocal(location)) {
        deleteLocal(location);
      } else {
        remote.add(location);
      }
    }
    super.deleteFiles(remote);
  }

  /** A local prefix is a folder. Links are not followed, and files may vanish meanwhile. */
  @Override
  public Iterable<FileInfo> listPrefix(String prefix) {
    if (!isLocal(prefix)) {
      return super.listPrefix(prefix);
    }
    List<FileInfo> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          local(prefix).path(),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes is) {
              files.add(new FileInfo(file.toString(), is.size(), is.lastModifiedTime().toMillis()));
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException("cannot list " + prefix, e);
    }
    return files;
  }

  private static void deleteLocal(String location) {
    try {
      Files.deleteIfExists(local(location).path());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot delete " + location, e);
    }
  }

  private static boolean isLocal(String location) {
    return location.startsWith("file:") || !location.contains("://");
  }

  private static DurableFile local(String location) {
    return new DurableFile(location, Path.of(FILE_SCHEME.matcher(location).replaceFirst("")));
  }
}
