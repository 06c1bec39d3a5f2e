package io.sluice.revision;

import io.sluice.schema.Library;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.util.List;

/** Decides what judges a version's events. */
public final class RevisionBuilder {
  private RevisionBuilder() {}

  /** Builds a version's revision; {@code earlier} are the subject's, in log order. */
  public static Built build(
      SchemaDocument document,
      Library library,
      SubjectSettings settings,
      List<Revision> earlier,
      Limits limits) {
    throw new UnsupportedOperationException();
  }
}
