package io.sluice.identify;

import io.sluice.revision.Revision;
import io.sluice.schema.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event says that it is. */
public sealed interface Identity {
  /**
   * Where the parts of an event lie.
   *
   * @param payload what is judged
   * @param fields the fields that were read to identify it
   */
  record Framing(FieldPath payload, List<FieldPath> fields) {
    public static final Framing WHOLE = new Framing(FieldPath.ROOT, List.of());
  }

  /** It is held to this revision. */
  record Known(Revision revision, Framing framing) implements Identity {}

  /**
   * It names a subject or a version that is not registered.
   *
   * @param version as the event gave it
   * @param label the version, if it is well formed
   * @param latest the subject's latest revision, if the subject is registered
   */
  record Unknown(
      @Nullable String subject,
      @Nullable String version,
      @Nullable Label label,
      @Nullable Revision latest,
      Framing framing,
      String message)
      implements Identity {}

  /** It does not say. */
  record Unidentified(String message) implements Identity {}
}
