package io.sluice.draft;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A new pipeline, not yet written.
 *
 * @param files the text of each file, with the pipeline file last
 * @param notes what the user should know about the samples
 */
public record Draft(Map<Path, String> files, List<String> notes) {
  /** A pipeline with a schema and a few events of its own. */
  public static Draft starter(Path pipelineFile) {
    refuseExisting(pipelineFile);
    return Starter.draft(pipelineFile);
  }

  /** A pipeline that reads the samples, with schemas that all of their readable events satisfy. */
  public static Draft of(Path pipelineFile, Samples samples) {
    refuseExisting(pipelineFile);
    return new Drafter(pipelineFile, samples).draft();
  }

  /** Writes all of the files, or none if one of them exists. */
  public void write() throws IOException {
    files.keySet().forEach(Draft::refuseExisting);
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Files.createDirectories(folderOf(file.getKey()));
      Files.writeString(file.getKey(), file.getValue(), CREATE_NEW);
    }
  }

  static Path folderOf(Path file) {
    return Objects.requireNonNull(file.toAbsolutePath().normalize().getParent());
  }

  private static void refuseExisting(Path file) {
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      throw new Refusal(
          file
              + " exists, and init never overwrites. Move it, or start elsewhere with -c FOLDER/sluice.yaml");
    }
  }
}
