package io.sluice.patterns;

import io.sluice.errors.Refusal;

/**
 * An ECMA-262 regular expression in Unicode mode, matched against UTF-8. One thread at a time may
 * use an instance.
 *
 * <p>A pattern runs as an automaton, in one pass for itself and one for each lookaround. Those that
 * no small automaton can express, such as any with a backreference, run on Joni.
 */
public final class EcmaPattern {
  private final String source;
  private final Engine engine;

  private EcmaPattern(String source, Engine engine) {
    this.source = source;
    this.engine = engine;
  }

  /**
   * Compiles a pattern. Beyond the standard, it takes what has only one meaning: a needless escape,
   * a brace or bracket that closes or counts nothing, and a hyphen beside a class such as {@code
   * \w}.
   *
   * @throws Refusal if the pattern is not valid or cannot be matched exactly
   */
  public static EcmaPattern compile(String source) {
    try {
      Term term = new PatternParser(source, false).parse();
      return new EcmaPattern(
          source, Automaton.canExpress(term) ? Automaton.of(term) : new Backtracker(term));
    } catch (Refusal refusal) {
      String shown = source.length() > 200 ? source.substring(0, 200) + "…" : source;
      throw refusal.within("the pattern \"" + shown + "\"");
    }
  }

  /** Whether the text has the {@code regex} format: the standard's syntax, or needless escapes. */
  public static boolean isValid(String source) {
    try {
      new PatternParser(source, true).parse();
      return true;
    } catch (Refusal invalid) {
      return false;
    }
  }

  /**
   * Whether the pattern matches anywhere in a text, which must be valid UTF-8.
   *
   * @throws PatternTimeout if finding out takes longer than the budget, or too much memory
   */
  public boolean find(byte[] utf8, int start, int length, long budgetNanos) {
    return engine.find(utf8, start, start + length, budgetNanos);
  }

  @Override
  public String toString() {
    return source;
  }
}
