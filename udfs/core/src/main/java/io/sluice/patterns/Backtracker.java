package io.sluice.patterns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sluice.errors.Refusal;
import io.sluice.patterns.Term.Look;
import io.sluice.patterns.Term.OneOf;
import io.sluice.patterns.Term.Repeat;
import io.sluice.patterns.Term.Sequence;
import org.jcodings.exception.JCodingsException;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Regex;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;
import org.joni.exception.TimeoutException;

/** Matches on Joni. Joni's stack has no limit, so a text that might overfill it is turned away. */
final class Backtracker implements Engine {
  /** About 70 MB, at 36 bytes an entry. */
  private static final int MAX_STACK_ENTRIES = 2_000_000;

  /**
   * Joni looks at the clock only within a long attempt, so the prefix makes the whole search one
   * attempt. The branch that always fails keeps Joni from choosing a literal to search for, which
   * never ends for some multibyte ones.
   */
  private static final String SEARCH = "\\A(?m:.)*?(?:%s|(?!))";

  private final Regex regex;
  private final int maxBytes;

  Backtracker(Term term) {
    maxBytes = longestText(term);
    if (maxBytes == 0) {
      throw new Refusal("its counts are too large: use minLength and maxLength for lengths");
    }
    byte[] source = SEARCH.formatted(JoniSyntax.of(term)).getBytes(US_ASCII);
    try {
      regex =
          new Regex(
              source,
              0,
              source.length,
              Option.NONE,
              UTF8Encoding.INSTANCE,
              Syntax.RUBY,
              WarnCallback.NONE);
    } catch (JOniException | JCodingsException e) {
      throw new Refusal(
          "it is not supported ("
              + e.getMessage()
              + "). Keep counts to 100000, and beside a backreference give a lookbehind one length",
          e);
    }
  }

  @Override
  public boolean find(byte[] utf8, int start, int end, long budgetNanos) {
    if (end - start > maxBytes) {
      throw new PatternTimeout(
          "the pattern must backtrack, so it takes text of at most " + maxBytes + " bytes");
    }
    Matcher matcher = regex.matcherNoRegion(utf8, start, end, budgetNanos);
    try {
      return matcher.searchInterruptible(start, end, Option.NONE) >= 0;
    } catch (TimeoutException e) {
      throw PatternTimeout.after(budgetNanos);
    } catch (InterruptedException e) {
      // A cancelled task must not leave a verdict on the event.
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while matching a pattern", e);
    }
  }

  private static int longestText(Term term) {
    int bytes = 0;
    for (int bit = 1 << 30; bit > 0; bit >>= 1) {
      if (stack(term, bytes + bit).entries(bytes + bit) <= MAX_STACK_ENTRIES) {
        bytes += bit;
      }
    }
    return bytes;
  }

  /** A bound on the entries that a term leaves on the stack, by the bytes that it consumes. */
  private record Stack(double fixed, double perByte) {
    double entries(int bytes) {
      return fixed + perByte * bytes;
    }
  }

  private static Stack stack(Term term, int textBytes) {
    double fixed = term instanceof OneOf || term instanceof Sequence ? 0 : 3;
    double perByte = 0;
    for (Term part : term.parts()) {
      Stack inner = stack(part, textBytes);
      fixed += inner.fixed();
      perByte = Math.max(perByte, inner.perByte());
    }
    if (term instanceof Look) {
      return new Stack(new Stack(fixed, perByte).entries(textBytes), 0);
    }
    if (!(term instanceof Repeat repeat)) {
      return new Stack(fixed, perByte);
    }
    // Past the minimum, every round but the last consumes something.
    return repeat.max() <= textBytes
        ? new Stack(fixed * Math.max(1, repeat.max()), perByte)
        : new Stack(fixed * (repeat.min() + 1.0), perByte + fixed);
  }
}
