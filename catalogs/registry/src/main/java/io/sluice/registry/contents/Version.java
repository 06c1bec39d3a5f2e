package io.sluice.registry.contents;

import io.sluice.schema.Label;
import java.util.Objects;

/**
 * One schema of a subject.
 *
 * @param id names this subject and version for good
 * @param ordinal counts the subject's registrations from 1, whatever their labels
 * @param deleted whether it is hidden from Confluent's API; its events still load
 */
public record Version(int id, int ordinal, String table, boolean deleted, Document document) {
  public String subject() {
    return Objects.requireNonNull(document.subject());
  }

  public Label label() {
    return Objects.requireNonNull(document.version());
  }

  public Version with(Document rewritten) {
    return new Version(id, ordinal, table, deleted, rewritten);
  }

  public Version asDeleted() {
    return new Version(id, ordinal, table, true, document);
  }

  /** For example: {@code orders version 2}. */
  public String title() {
    return subject() + " version " + label();
  }
}
