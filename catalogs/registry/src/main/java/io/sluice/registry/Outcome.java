package io.sluice.registry;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.sluice.registry.contents.Mapping;
import io.sluice.schema.Label;
import java.util.List;

/** How a registration job ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "outcome")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Outcome.Published.class, name = "published"),
  @JsonSubTypes.Type(value = Outcome.Submitted.class, name = "submitted"),
  @JsonSubTypes.Type(value = Outcome.Failed.class, name = "failed")
})
public sealed interface Outcome {
  /**
   * One schema is registered, or was already.
   *
   * @param changed whether the job made a version or a revision
   * @param columns those that the subject's table did not have before
   */
  record Published(
      String subject,
      Label version,
      int id,
      int revision,
      boolean changed,
      List<Mapping> columns,
      List<String> notices)
      implements Outcome {}

  /** A pipeline's schemas are registered, as the last {@code revisions} up to {@code sequence}. */
  record Submitted(long sequence, int revisions, List<String> notices) implements Outcome {}

  /**
   * Nothing was registered.
   *
   * @param incompatible whether the subject's compatibility level is all that stood in the way
   */
  record Failed(String error, boolean incompatible) implements Outcome {}
}
