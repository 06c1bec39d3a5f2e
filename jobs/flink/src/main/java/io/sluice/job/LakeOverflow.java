package io.sluice.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.files.Overflow;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import java.io.OutputStream;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps oversized events in the lake, which it opens only if there is one. */
public final class LakeOverflow implements Overflow, AutoCloseable {
  private final Pipeline pipeline;
  private @Nullable Lake lake;

  public LakeOverflow(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Pipelines that share a lake may have files of one name, so each has a folder. */
  @Override
  public String location(String name) {
    UUID folder = UUID.nameUUIDFromBytes(pipeline.name().getBytes(UTF_8));
    return lake().overflowLocation() + "/" + folder + "/" + name;
  }

  @Override
  public OutputStream create(String name) {
    return lake().io().newOutputFile(location(name)).createOrOverwrite();
  }

  @Override
  public void delete(String name) {
    lake().io().deleteFile(location(name));
  }

  @Override
  public void close() {
    if (lake != null) {
      lake.close();
    }
  }

  private Lake lake() {
    if (lake == null) {
      lake = Lake.open(pipeline.lake(), pipeline.catalog());
    }
    return lake;
  }
}
