package io.sluice.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SupportsPrefixOperations;

/**
 * Keeps the warehouse {@link #WAREHOUSE} in whichever folder the catalog's {@code folder} names.
 * Iceberg stores absolute locations, so this is how a lake can be written in one place and opened,
 * byte for byte, in another.
 */
public final class MovableFileIO implements SupportsPrefixOperations {
  public static final String WAREHOUSE = "movable://lake";

  private static final long serialVersionUID = 1L;
  private static volatile String full = "";

  private String folder;

  /** Refuses new files under a path within the warehouse; under none, if that is empty. */
  public static void fill(String path) {
    full = path;
  }

  @Override
  public void initialize(Map<String, String> properties) {
    folder = properties.get("folder");
  }

  @Override
  public InputFile newInputFile(String location) {
    return new DurableFile(location, Path.of(local(location)));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    if (!full.isEmpty() && location.startsWith(WAREHOUSE + "/" + full)) {
      throw new IllegalStateException("the disk is full");
    }
    return new DurableFile(location, Path.of(local(location)));
  }

  @Override
  public void deleteFile(String location) {
    new LakeFileIO().deleteFile(local(location));
  }

  @Override
  public Iterable<FileInfo> listPrefix(String prefix) {
    List<FileInfo> files = new ArrayList<>();
    for (FileInfo file : new LakeFileIO().listPrefix(local(prefix))) {
      files.add(
          new FileInfo(
              WAREHOUSE + file.location().substring(folder.length()),
              file.size(),
              file.createdAtMillis()));
    }
    return files;
  }

  @Override
  public void deletePrefix(String prefix) {
    listPrefix(prefix).forEach(file -> deleteFile(file.location()));
  }

  private String local(String location) {
    if (!location.startsWith(WAREHOUSE)) {
      throw new IllegalArgumentException(location + " is outside the warehouse");
    }
    return folder + location.substring(WAREHOUSE.length());
  }
}
