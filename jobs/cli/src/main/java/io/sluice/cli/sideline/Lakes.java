package io.sluice.cli.sideline;

import io.sluice.cli.Options;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import java.util.function.Function;

/** Opens the pipeline's lake without ever creating one. */
final class Lakes {
  private Lakes() {}

  /** Gives what the work does, or the other value if there is no lake. */
  static <T> T with(Options options, T otherwise, Function<Lake, T> work) {
    Pipeline pipeline = options.pipelineFile().pipeline();
    if (!Lake.mayExist(pipeline.lake(), pipeline.catalog())) {
      return otherwise;
    }
    try (Lake lake = Lake.open(pipeline.lake(), pipeline.catalog())) {
      return work.apply(lake);
    }
  }
}
