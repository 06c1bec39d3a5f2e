package io.sluice.registry.contents;

import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import io.sluice.schema.Label;
import java.util.NavigableMap;

/** Refuses the name of a subject or version that the registry lacks. */
public final class NotRegistered extends Refusal {
  private static final long serialVersionUID = 1L;
  private static final int NAME_CHARS = 255;

  private NotRegistered(String message) {
    super(message);
  }

  static NotRegistered subject(Contents contents, String subject) {
    String name = subject.substring(0, Math.min(subject.length(), NAME_CHARS));
    return new NotRegistered(
        Names.unknown("subject", name, contents.subjects())
            + (contents.subjects().isEmpty() ? ": no schema is registered yet" : ""));
  }

  static NotRegistered version(String subject, Label label, NavigableMap<Label, Version> versions) {
    return new NotRegistered(
        "%s has no version %s; its first is %s and its latest %s"
            .formatted(subject, label, versions.firstKey(), versions.lastKey()));
  }
}
