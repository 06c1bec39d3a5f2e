package io.sluice.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Aligned columns. Counts are grouped in thousands and set to the right; a cell is one line. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;
  private final boolean[] counts;

  public TextTable(String... headings) {
    widths = new int[headings.length];
    counts = new boolean[headings.length];
    add(Arrays.copyOf(headings, headings.length, Object[].class));
  }

  /** A count as people read it, such as {@code 12,480}. */
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Adds a row with a cell for each heading. */
  public void add(@Nullable Object... cells) {
    List<String> row = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      Object cell = cells[column];
      counts[column] |= cell instanceof Number;
      String text =
          cell instanceof Number number
              ? count(number.longValue())
              : Screen.inline(cell == null ? "" : cell.toString());
      widths[column] = Math.max(widths[column], width(text));
      row.add(text);
    }
    rows.add(row);
  }

  public void print(PrintWriter out) {
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String text = row.get(column);
        String padding = " ".repeat(widths[column] - width(text));
        line.append(counts[column] ? padding + text : text + padding).append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
