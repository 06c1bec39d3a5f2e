package io.sluice.files;

import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import io.sluice.events.Span;
import io.sluice.judge.Headers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split as batches whose spans follow on each other and end between records. Nothing that
 * is wrong with the file throws: reading stops, and the {@link #outcome} says why.
 */
public final class SplitReader implements AutoCloseable {
  /** A batch has a cost for each column, so batches of large events grow to hold about so many. */
  private static final int ENOUGH_EVENTS = 200;

  /** That cost is paid for each version in a batch, so they should have about so many each. */
  private static final int EVENTS_A_VERSION = 32;

  private static final int MAX_GROWTH = 16;

  private final FileSet files;
  private final FileSplit split;
  private final Supplier<Headers> headers;
  private final Overflow overflow;
  private final int batchBytes;
  private final boolean countLines;

  private @Nullable Content content;
  private @Nullable Reading reading;
  private @Nullable Span covered;
  private @Nullable String problem;
  private boolean unfinished;
  private boolean done;
  private int enough = ENOUGH_EVENTS;

  SplitReader(
      FileSet files,
      FileSplit split,
      Supplier<Headers> headers,
      Overflow overflow,
      int batchBytes,
      boolean countLines) {
    this.files = files;
    this.split = split;
    this.headers = headers;
    this.overflow = overflow;
    this.batchBytes = batchBytes;
    this.countLines = countLines;
  }

  /** Makes later batches large enough for events of so many versions. */
  public void expect(int versions) {
    enough = Math.max(ENOUGH_EVENTS, EVENTS_A_VERSION * versions);
  }

  /** Null once there are no more. The bytes of a batch's events last until the next call. */
  public @Nullable EventBatch next() {
    if (done) {
      return null;
    }
    try {
      if (reading == null) {
        reading = open();
      }
      if (reading != null) {
        return reading.next();
      }

    } catch (IOException e) {
      if (FileMoved.isPassing(e, split.settled())) {
        unfinished = true;
      } else {
        fail(String.valueOf(e.getMessage()));
      }
    }
    done = true;
    return null;
  }

  /** How much of the split's {@linkplain FileSplit#size size} has been read. */
  public long progress() {
    return done
        ? split.size()
        : content == null ? 0 : Math.min(content.storedBytesRead(), split.size());
  }

  public Outcome outcome() {
    return new Outcome(split.file().name(), covered, unfinished, problem);
  }

  @Override
  public void close() {
    try {
      if (content != null) {
        content.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if the split has nothing to read. */
  private @Nullable Reading open() throws IOException {
    Layout layout = Layout.of(files, split, headers);
    if (layout == null) {
      unfinished = true;
      return null;
    }
    if (!split.isAligned() && !layout.isSplittable()) {
      return null;
    }
    long position = split.isAligned() ? split.from() : split.from() - 1;
    content = files.open(split.file(), position, FileSplit.END);
    Window window = new Window(content, position, batchBytes, countLines ? 1 : 0);
    return split.isAligned() || passPartOfLine(window) ? new Reading(layout, window) : null;
  }

  /** Looks no further than the split's end, so that all splits read a long line once each way. */
  private boolean passPartOfLine(Window window) throws IOException {
    while (window.position() < split.to() && !window.hasEnded()) {
      window.fill();
      int found = JsonLines.lineFeed(window.bytes(), 0, window.index(window.limit()));
      window.passTo(found < 0 ? window.limit() : window.base() + found + 1);
      if (found >= 0) {
        window.takeChecksum();
        return window.position() < Math.min(split.to(), split.file().size());
      }
    }
    return false;
  }

  private void fail(String why) {
    boolean partly = covered == null ? split.isAligned() && split.from() > 0 : covered.to() > 0;
    problem =
        split.file().name() + (partly ? " was not read to its end: " : " was not read: ") + why;
  }

  private final class Reading {
    private final Layout layout;
    private final Window window;
    private final Records records;
    private final Origin origin;
    private final long to;
    private long from;

    Reading(Layout layout, Window window) throws IOException {
      this.layout = layout;
      this.window = window;
      from = window.position();
      to = layout.isSplittable() ? split.to() : FileSplit.END;
      Ending before = from < layout.records() ? Ending.CLOSED : split.before();
      while (window.position() < layout.records() && !window.hasEnded()) {
        window.fill();
        window.passTo(Math.min(layout.records(), window.limit()));
      }
      records =
          new Records(
              window, layout.syntax(), split, before, files.limits().eventBytes(), overflow);
      origin = new Origin(files.index(), split.key(), split.file().path(), null, layout.csv());
    }

    @Nullable EventBatch next() throws IOException {
      while (true) {
        long full = Math.max(from, layout.records()) + window.fillBytes();
        Records.Stop stop;
        try {
          stop = records.take(Math.min(to, full));
        } catch (OtherHeader e) {
          done = true;
          EventBatch above = records.isEmpty() ? null : batch(note(false));
          fail(String.valueOf(e.getMessage()));
          return above;
        }
        boolean goesOn =
            stop == Records.Stop.HUNGRY || (stop == Records.Stop.REACHED && window.position() < to);
        if (!goesOn) {
          return last(stop);
        }
        if (window.position() > from && !isAtFirstRecord()) {
          return batch(note(false));
        }
        if (!records.readOn()) {
          done = true;
          leaveEnd();
          return null;
        }
      }
    }

    private @Nullable EventBatch last(Records.Stop stop) {
      done = true;
      boolean complete =
          stop == Records.Stop.ENDED && !window.isCutShort() && records.ending() != Ending.IN_ARRAY;
      if (stop != Records.Stop.REACHED && !complete) {
        leaveEnd();
      }
      if (from == 0 && to == FileSplit.END && records.isEmpty()) {
        // A header alone is not covered, or every file with that header would seem to continue it.
        return news(note(Ending.CLOSED, 0, complete));
      }
      Note note = note(complete);
      return window.position() > from ? batch(note) : split.isAligned() ? news(note) : null;
    }

    private boolean isAtFirstRecord() {
      return window.position() == layout.records();
    }

    private void leaveEnd() {
      if (split.settled()) {
        problem =
            "%s was not read to its end: %s. Complete the file, and its other events will load"
                .formatted(
                    split.file().name(),
                    window.isCutShort() ? "it is cut short" : "it ends before its array is closed");
      } else {
        unfinished = true;
      }
    }

    private Note note(boolean complete) {
      return note(records.ending(), layout.syntax().column(window.position()), complete);
    }

    private Note note(Ending ending, int column, boolean complete) {
      FileEntry file = split.file();
      return new Note(
          file.name(),
          split.turn(),
          files.stamp(file, split.skimmed()),
          layout.head(),
          ending,
          column,
          complete);
    }

    /** A batch of no bytes, if the note tells of a new stamp or name, or of the file's end. */
    private @Nullable EventBatch news(Note note) {
      Note known = covered == null ? split.previous() : Note.of(covered);
      return note.equals(known) ? null : batch(from, 0, note);
    }

    private EventBatch batch(Note note) {
      return batch(window.position(), window.takeChecksum(), note);
    }

    private EventBatch batch(long to, long checksum, Note note) {
      Span span = new Span(split.key(), split.generation(), from, to, checksum, note.encode());
      from = to;
      covered = covered == null ? span : covered.then(span);
      List<Event> events = records.takeEvents();
      if (events.size() < enough && window.fillBytes() / MAX_GROWTH < batchBytes) {
        window.widen();
      }
      return new EventBatch(origin, span, events, records.takeSkipped());
    }
  }
}
