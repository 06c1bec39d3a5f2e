package io.sluice.files;

import io.sluice.events.Origin;
import io.sluice.json.Words;
import io.sluice.judge.Headers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a file's records are to be read, as its start shows.
 *
 * @param records the position of the first record, after any byte order mark, title and header
 */
record Layout(Syntax syntax, Head head, long records, Origin.@Nullable Csv csv) {
  private static final int JSON_SAMPLE_BYTES = 32 << 10;

  /**
   * Null if too little of the file is written yet to tell.
   *
   * @throws IOException with the cause and the fix, if nothing of the file can be loaded
   */
  static @Nullable Layout of(FileSet files, FileSplit split, Supplier<Headers> headers)
      throws IOException {
    FileKind.Format format = files.kind(split.file()).format();
    if (format == FileKind.Format.LINES || format == FileKind.Format.WHOLE) {
      return opaque(files.start(split.file(), JSON_SAMPLE_BYTES), format, files);
    }
    boolean json = format == FileKind.Format.JSONL || format == FileKind.Format.JSON;
    byte[] start = files.start(split.file(), json ? JSON_SAMPLE_BYTES : HeaderSearch.SAMPLE_BYTES);
    String notText = files.isUtf8() ? Head.whyNotText(start) : null;
    if (notText != null) {
      throw new IOException(notText);
    }
    if (!json) {
      return csv(start, files, split, headers.get());
    }
    int mark = Head.bomLength(start, 0, start.length);
    if (format == FileKind.Format.JSONL && JsonLines.fits(start, mark)) {
      return new Layout(new JsonLines(), Head.of(start), 0, null);
    }
    Note previous = split.previous();
    Syntax values =
        new JsonValues(
            Math.max(mark, split.from() - (previous == null ? 0 : previous.column())),
            split.before() == Ending.IN_ARRAY,
            files.limits().nesting());
    return new Layout(values, Head.of(start), mark, null);
  }

  /**
   * For content that only a parser understands. A line end must still be the byte that it seems.
   */
  private static Layout opaque(byte[] start, FileKind.Format format, FileSet files)
      throws IOException {
    if (format == FileKind.Format.WHOLE) {
      return new Layout(new Whole(), Head.of(start), 0, null);
    }
    String notText = files.isUtf8() ? Head.whyNotText(start) : null;
    if (notText != null) {
      throw new IOException(notText);
    }
    int lastKnown = start.length - 1;
    if (JsonLines.lineFeed(start, 0, start.length) < 0
        && IntStream.range(0, lastKnown).anyMatch(i -> start[i] == '\r')) {
      throw new IOException("its lines end with CR alone: save it with LF or CRLF line ends");
    }
    return new Layout(new JsonLines(), Head.of(start), 0, null);
  }

  private static @Nullable Layout csv(byte[] start, FileSet files, FileSplit split, Headers headers)
      throws IOException {
    String path = split.file().path();
    HeaderSearch search =
        new HeaderSearch(start, files.source(), files.kind(split.file()).format());
    HeaderSearch.Named named =
        search.byFields(
            cells -> headers.score(path, cells), split.from() > 0 ? split.from() : Long.MAX_VALUE);
    CsvHeader header = named == null ? search.byShape() : named.header();
    Integer headerLine = files.source().headerLine();
    boolean certain =
        split.from() > 0 || headerLine != null || (named != null && named.isCertain());
    boolean unfinished = header == null || header.frame().kind() != Frame.Kind.SOUND;
    boolean moreMayCome = !split.settled() && start.length < HeaderSearch.SAMPLE_BYTES;
    if (moreMayCome && (unfinished || (!certain && lineEnds(start) < HeaderSearch.LINES))) {
      return null;
    }
    if (header == null) {
      if (!isBlank(start)) {
        throw new IOException(
            headerLine == null
                ? "it starts with no line that can be a header: set header_line on its source"
                : "line " + headerLine + " is empty or cannot be read: correct header_line");
      }
      return new Layout(new JsonLines(), Head.of(start), start.length, null);
    }
    int length = (int) header.frame().end() - header.start();
    if (!Words.isUtf8(start, header.start(), header.start() + length)) {
      throw new IOException(
          "its header, line " + header.line() + ", is not valid text: " + CsvRecords.NOT_UTF_8);
    }
    if (named == null && headerLine == null && split.from() == 0 && headers.knowsFields(path)) {
      throw new IOException(
          ("none of its first %d lines names a field of its schema: give it a header, or set"
                  + " header_line or delimiter on its source%s")
              .formatted(HeaderSearch.LINES, files.isUtf8() ? "" : ", or correct its encoding"));
    }
    return new Layout(
        new CsvRecords(
            header, headerLine == null, files.source().skipRows(), files.limits().patternTime()),
        Head.of(start),
        header.frame().next(),
        new Origin.Csv(columns(header, path, headers), header.delimiter()));
  }

  /** Whether reading can start at any byte. If not, the split that starts at a record reads all. */
  boolean isSplittable() {
    return syntax instanceof JsonLines;
  }

  /** The header's names, each made unique. Which of two columns is a field cannot be guessed. */
  private static List<String> columns(CsvHeader header, String path, Headers headers)
      throws IOException {
    List<String> names = header.names();
    Set<String> taken = new HashSet<>(names);
    Set<String> seen = new HashSet<>();
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      if (!name.isEmpty() && seen.add(name)) {
        columns.add(name);
        continue;
      }
      if (!name.isEmpty() && headers.score(path, List.of(name)) > 0) {
        throw new IOException(
            "its header, line %d, has the field '%s' twice: rename or remove one of the columns"
                .formatted(header.line(), name));
      }
      String made = (name.isEmpty() ? "column" : name) + "_" + (columns.size() + 1);
      while (!taken.add(made)) {
        made += "_";
      }
      columns.add(made);
    }
    return List.copyOf(columns);
  }

  private static int lineEnds(byte[] bytes) {
    int count = 0;
    for (byte b : bytes) {
      count += b == '\n' ? 1 : 0;
    }
    return count;
  }

  private static boolean isBlank(byte[] start) {
    for (int i = Head.bomLength(start, 0, start.length); i < start.length; i++) {
      if (" \t\r\n,;".indexOf(start[i]) < 0) {
        return false;
      }
    }
    return start.length < HeaderSearch.SAMPLE_BYTES;
  }
}
