package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.events.CellRanges;
import io.sluice.events.Event;
import io.sluice.events.Reason;
import io.sluice.json.Words;
import io.sluice.patterns.EcmaPattern;
import io.sluice.patterns.PatternTimeout;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records under a CSV's header. Each event has exactly one cell for each column. */
final class CsvRecords implements Syntax {
  static final String NOT_UTF_8 =
      "set 'encoding' on the source to the file's, such as windows-1252 for one from Excel, or"
          + " save the file as UTF-8";

  private final CsvHeader header;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** Whether the header was found by its names, and so may have a rival further down. */
  private final boolean searched;

  private final int columns;
  private final CsvFramer framer;
  private final @Nullable EcmaPattern skipRows;
  private final long patternNanos;

  CsvRecords(CsvHeader header, boolean searched, @Nullable String skipRows, Duration patternTime) {
    this.searched = searched;
    names.addAll(header.names());
    names.remove("");
    this.header = header;
    this.columns = header.names().size();
    this.framer = new CsvFramer(header.delimiter(), header.cells().size());
    this.skipRows = skipRows == null ? null : EcmaPattern.compile(skipRows);
    this.patternNanos = patternTime.toNanos();
  }

  @Override
  public void begin(long position) {
    framer.begin(position);
  }

  @Override
  public @Nullable Frame scan(byte[] bytes, int from, int to, long base) {
    return framer.scan(bytes, from, to, base);
  }

  @Override
  public Frame finish(long position) {
    return framer.finish(position);
  }

  @Override
  public void forgoRewind() {
    framer.forgoRewind();
  }

  @Override
  public boolean isWhole(byte[] bytes, int start, int length) {
    return framer.endsWithReturn();
  }

  @Override
  public String oversizeHint() {
    return "; if a quote in it is not closed, it holds the records after it too";
  }

  @Override
  public @Nullable Event event(
      byte[] bytes, int start, int length, long offset, long line, Frame frame) throws OtherHeader {
    int mark = Head.bomLength(bytes, start, length);
    boolean isText = Words.isUtf8(bytes, start + mark, start + length);
    boolean sound = frame.kind() == Frame.Kind.SOUND || frame.kind() == Frame.Kind.OPEN;
    if (mark > 0) {
      framer.begin(start + mark);
      sound &= framer.scan(bytes, start + mark, start + length, 0) == null;
    }
    CellRanges cells = isText ? framer.cells(bytes, start + mark, length - mark, sound) : null;
    Event.Unreadable flaw;
    try {
      if (isSkipped(bytes, start + mark, length - mark, cells)) {
        return null;
      }
      if (searched && cells != null && isMostlyNames(cells)) {
        throw new OtherHeader(offset, line);
      }
      flaw = isText ? flaw(cells) : malformed("the record is not valid text: " + NOT_UTF_8);
    } catch (PatternTimeout e) {
      flaw = new Event.Unreadable(Reason.OVER_LIMIT, "skip_rows took too long to match", null);
    }
    List<String> kept = flaw != null || cells == null ? null : cells.first(columns);
    return new Event(bytes, start, length, offset, line, List.of(), kept, flaw);
  }

  /** Empty rows, the header again as in files that were joined, and rows that the source names. */
  private boolean isSkipped(byte[] bytes, int start, int length, @Nullable CellRanges cells) {
    if (cells != null && (cells.filled() == 0 || isHeader(cells))) {
      return true;
    }
    if (skipRows == null) {
      return false;
    }
    if (skipRows.find(bytes, start, length, patternNanos)) {
      return true;
    }
    if (cells == null) {
      return false;
    }
    // Whether a program quotes or pads its cells must not decide which rows are skipped.
    byte[] unquoted = String.join(String.valueOf(header.delimiter()), cells).getBytes(UTF_8);
    return unquoted.length != length && skipRows.find(unquoted, 0, unquoted.length, patternNanos);
  }

  /** A single cell that spells its column's name may well be a value. */
  private boolean isHeader(CellRanges cells) {
    return columns > 1
        && cells.filled() == columns
        && names.contains(cells.get(columns - 1))
        && IntStream.range(0, columns)
            .allMatch(i -> cells.get(i).equalsIgnoreCase(header.cells().get(i)));
  }

  /** Whether most cells are distinct names of the header. Data seldom gets past the first test. */
  private boolean isMostlyNames(CellRanges cells) {
    int filled = cells.filled();
    if (filled < 2 || !(names.contains(cells.get(0)) || names.contains(cells.get(1)))) {
      return false;
    }
    return 2 * cells.stream().filter(names::contains).distinct().count() > filled;
  }

  private Event.@Nullable Unreadable flaw(@Nullable CellRanges cells) {
    if (cells == null) {
      return malformed(
          "a quoted cell is not closed, or has text after its closing quote: write a quote within"
              + " a cell as \"\"");
    }
    if (cells.filled() > columns) {
      return malformed(
          "the record has %d cells, but the header has %d: put a cell that holds %s in quotes"
              .formatted(cells.filled(), columns, header.delimiterName()));
    }
    if (cells.size() < columns) {
      return malformed(
          ("the record has only %d of the header's %d cells: it is cut short or has a line break"
                  + " outside quotes; if it is a note or a total, match it with skip_rows")
              .formatted(cells.size(), columns));
    }
    return null;
  }

  private static Event.Unreadable malformed(String message) {
    return new Event.Unreadable(Reason.MALFORMED, message, null);
  }
}
