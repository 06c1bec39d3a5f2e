package io.sluice.events;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a batch of events comes from.
 *
 * @param index which of the pipeline's sources read it, from 0
 * @param source what rows hold in {@code _source}, and what the ledger keys positions by
 * @param path the file's path under its source's root, with {@code /} between the parts
 */
public record Origin(
    int index, String source, @Nullable String path, @Nullable String topic, @Nullable Csv csv)
    implements Serializable {

  /** How a delimited file is laid out. The header is as written, less outer spaces. */
  public record Csv(List<String> header, char delimiter) implements Serializable {}
}
