package io.sluice.files;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Passes on what a person should hear about a source's files, each message once. */
public final class Remarks {
  private static final int MOST_REMEMBERED = 100_000;

  private final Set<String> said = new HashSet<>();
  private final Consumer<String> warnings;
  private final Consumer<String> problems;

  private Remarks(Consumer<String> warnings, Consumer<String> problems) {
    this.warnings = warnings;
    this.problems = problems;
  }

  /**
   * Remarks for one thread.
   *
   * @param warnings takes what does not fail a run
   * @param problems takes each file that was left unread, wholly or in part, and how to go on
   */
  public static Remarks of(Consumer<String> warnings, Consumer<String> problems) {
    return new Remarks(warnings, problems);
  }

  void warn(String message) {
    say(message, warnings);
  }

  void problem(String message) {
    say(message, problems);
  }

  private void say(String message, Consumer<String> listener) {
    if (said.size() == MOST_REMEMBERED) {
      said.clear();
    }
    if (said.add(message)) {
      listener.accept(message);
    }
  }
}
