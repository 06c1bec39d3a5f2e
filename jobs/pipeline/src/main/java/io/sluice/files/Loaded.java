package io.sluice.files;

import io.sluice.events.Checksums;
import io.sluice.events.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * What has been loaded of one file.
 *
 * @param spans in order, of one generation, none touching another; at least one
 * @param note that of the last span
 */
record Loaded(List<Span> spans, Note note) {

  /** From one source's spans, in any order. Only the highest generation counts. */
  static Loaded of(List<Span> all) {
    int generation = all.stream().mapToInt(Span::generation).max().orElseThrow();
    List<Span> spans = new ArrayList<>();
    for (Span span :
        all.stream()
            .filter(span -> span.generation() == generation)
            .sorted(Comparator.comparingLong(Span::from).thenComparingLong(Span::to))
            .toList()) {
      int last = spans.size() - 1;
      if (last >= 0 && spans.get(last).to() == span.from()) {
        spans.set(last, join(spans.get(last), span));
      } else {
        spans.add(span);
      }
    }
    return new Loaded(List.copyOf(spans), Note.of(spans.get(spans.size() - 1)));
  }

  static Span join(Span first, Span second) {
    return new Span(
        first.source(),
        first.generation(),
        first.from(),
        second.to(),
        Checksums.join(first.checksum(), second.checksum(), second.to() - second.from()),
        second.note());
  }

  String key() {
    return spans.get(0).source();
  }

  int generation() {
    return spans.get(0).generation();
  }

  long end() {
    return spans.get(spans.size() - 1).to();
  }

  boolean hasGaps() {
    return spans.size() > 1 || spans.get(0).from() > 0;
  }

  /** Whether the file has the bytes that were loaded, and its last loaded record has not grown. */
  boolean isStartOf(FileEntry file, FileSet files) throws IOException {
    if (files.isPlain(file) && file.size() < end()) {
      return false;
    }
    byte[] buffer = new byte[(int) Math.min(end(), 1 << 17)];
    try (Content content = files.open(file, 0, end() + 1)) {
      long position = 0;
      int last = -1;
      for (Span span : spans) {
        content.pass(span.from() - position);
        CRC32C checksum = new CRC32C();
        position = span.from();
        while (position < span.to()) {
          int count = content.read(buffer, 0, (int) Math.min(buffer.length, span.to() - position));
          if (count < 0) {
            return false;
          }
          checksum.update(buffer, 0, count);
          last = buffer[count - 1];
          position += count;
        }
        if (checksum.getValue() != span.checksum()) {
          return false;
        }
      }
      return mayGoOn(last, content.read());
    }
  }

  /** The same, judged by no more than the file's head and the place where loading stopped. */
  boolean seemsStartOf(FileEntry file, FileSet files) throws IOException {
    if (!note.head().isOf(files.start(file, Head.LENGTH))) {
      return false;
    }
    try (Content content = files.open(file, end() - 1, end() + 1)) {
      return mayGoOn(content.read(), content.read());
    }
  }

  private boolean mayGoOn(int last, int next) {
    return switch (note.ending()) {
      case CLOSED, IN_ARRAY -> true;
      case OPEN -> next < 0 || next == '\n' || next == '\r' || last == '\r';
      case CUT -> next < 0;
    };
  }
}
