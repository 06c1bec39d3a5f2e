package io.sluice.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text for a person. No character in it can move the cursor, change the terminal or reorder a line:
 * those are written as JSON escapes, which leaves JSON valid.
 */
public final class Screen extends PrintWriter {
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");
  private static final String ERASE_LINE = "\r\033[K";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final Escaping escaping;
  private final boolean terminal;

  Screen(Writer target, boolean terminal) {
    this(new Escaping(target), terminal);
  }

  private Screen(Escaping escaping, boolean terminal) {
    super(escaping, true);
    this.escaping = escaping;
    this.terminal = terminal;
  }

  static String escape(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\u%04x".formatted((int) found.group().charAt(0))));
  }

  /** As {@link #escape}, and keeps the text to one line. */
  public static String inline(String text) {
    return escape(text).replace("\n", "\\n").replace("\t", "\\t");
  }

  boolean isTerminal() {
    return terminal;
  }

  /** On a terminal, shows a line that the next output replaces. */
  void status(String line) {
    if (terminal) {
      try {
        escaping.status(line);
      } catch (IOException e) {
        setError();
      }
    }
  }

  private static final class Escaping extends Writer {
    private final Writer target;
    private boolean statusShown;

    Escaping(Writer target) {
      this.target = target;
    }

    synchronized void status(String line) throws IOException {
      target.write(ERASE_LINE + NO_WRAP + inline(line) + WRAP);
      target.flush();
      statusShown = !line.isEmpty();
    }

    @Override
    public synchronized void write(char[] text, int start, int length) throws IOException {
      if (statusShown) {
        status("");
      }
      target.write(escape(new String(text, start, length)));
    }

    @Override
    public synchronized void flush() throws IOException {
      target.flush();
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
