package io.sluice.cli.schema;

import io.sluice.cli.Options;
import io.sluice.errors.Refusal;
import io.sluice.lake.Lake;
import io.sluice.pipeline.Pipeline;
import io.sluice.registry.Registry;
import io.sluice.registry.contents.Contents;

/** The pipeline's registry and lake, as the schema commands use them. */
final class Stores {
  private Stores() {}

  static Registry registry(Options options) {
    Pipeline pipeline = options.pipelineFile().pipeline();
    return Registry.open(pipeline.registry(), pipeline.limits());
  }

  static Lake lake(Options options) {
    options.startLog();
    Pipeline pipeline = options.pipelineFile().pipeline();
    return Lake.open(pipeline.lake(), pipeline.catalog());
  }

  /** The contents of a registry in which a subject is about to be looked up. */
  static Contents filled(Registry registry, Options options) {
    Contents contents = registry.contents();
    if (contents.subjects().isEmpty()) {
      throw new Refusal(empty(options));
    }
    return contents;
  }

  static String empty(Options options) {
    return "no schema is registered yet. Next: " + options.command("schema", "register");
  }
}
