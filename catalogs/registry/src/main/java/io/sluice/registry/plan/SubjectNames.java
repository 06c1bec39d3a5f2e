package io.sluice.registry.plan;

import io.sluice.errors.Refusal;

/** What may name a subject. */
public final class SubjectNames {
  private static final int MAX_LENGTH = 255;

  private SubjectNames() {}

  public static void check(String subject) {
    if (subject.isBlank()
        || subject.length() > MAX_LENGTH
        || subject.codePoints().anyMatch(SubjectNames::unprintable)) {
      throw new Refusal(
          "a subject's name must have 1 to %d characters, and no control characters"
              .formatted(MAX_LENGTH));
    }
  }

  private static boolean unprintable(int character) {
    return Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE;
  }
}
