package io.sluice.files;

import io.sluice.events.Event;
import io.sluice.events.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * JSON values one after another, where a top-level array stands for its elements. A value ends
 * where its brackets close; whether it is well formed is for the judge to say.
 *
 * <p>A value that is seen to be broken may never close, or close by taking in those after it. It
 * ends instead before the first later line that opens an object no further right than it did.
 */
final class JsonValues implements Syntax {
  private static final long NONE = -1;

  /** A value that starts further right is within a line of many, and has no indentation. */
  private static final int MAX_INDENT = 64;

  private static final byte KEY = 'k';
  private static final byte VALUE = 'v';

  private final int nesting;
  private boolean inArray;
  private long lineStart;

  private long start = NONE;
  private long startLine;
  private long column;
  private long depth;

  /** Bit n is set if the bracket at depth n + 1 is an object's. Deeper ones are not checked. */
  private long objects;

  private boolean inString;
  private boolean escaped;
  private boolean bare;
  private boolean broken;
  private boolean mayRewind;
  private boolean atLineStart;
  private long indent;

  /** The last token: an opening bracket, a comma, a colon, {@link #KEY} or {@link #VALUE}. */
  private byte last;

  private long restart;
  private long restartLine;

  JsonValues(long lineStart, boolean inArray, int nesting) {
    this.lineStart = lineStart;
    this.inArray = inArray;
    this.nesting = nesting;
  }

  @Override
  public int passSeparators(byte[] bytes, int from, int to, long base) {
    for (int i = from; i < to; i++) {
      byte b = bytes[i];
      if (b == '\n') {
        lineStart = base + i + 1;
      } else if (b == (inArray ? ']' : '[')) {
        inArray = !inArray;
      } else if (b != ',' && !isSpace(b)) {
        return i;
      }
    }
    return to;
  }

  @Override
  public void begin(long position) {
    start = position;
    startLine = lineStart;
    column = position - lineStart > MAX_INDENT ? 0 : position - lineStart;
    indent = column;
    depth = 0;
    inString = false;
    escaped = false;
    bare = false;
    broken = false;
    mayRewind = true;
    atLineStart = false;
    last = ':';
    restart = NONE;
  }

  @Override
  public @Nullable Frame scan(byte[] bytes, int from, int to, long base) {
    for (int i = from; i < to; i++) {
      if (depth > 0 && !atLineStart && !escaped && restart == NONE) {
        i = passRoutine(bytes, i, to - 1);
      }
      Frame frame = take(bytes[i], base + i);
      if (broken && restart != NONE) {
        return rewind();
      }
      if (frame != null) {
        return frame;
      }
    }
    return null;
  }

  @Override
  public Frame finish(long position) {
    if (restart != NONE) {
      return rewind();
    }
    return new Frame(position, position, bare && !inArray ? Frame.Kind.OPEN : Frame.Kind.CUT);
  }

  @Override
  public void forgoRewind() {
    mayRewind = false;
    restart = NONE;
  }

  @Override
  public boolean isWhole(byte[] bytes, int start, int length) {
    return false;
  }

  @Override
  public Event event(byte[] bytes, int from, int length, long offset, long line, Frame frame) {
    int end = from + length;
    while (end > from + 1
        && frame.kind() != Frame.Kind.CUT
        && (isSpace(bytes[end - 1]) || bytes[end - 1] == ',')) {
      end--;
    }
    Event.Unreadable cut =
        frame.kind() == Frame.Kind.CUT
            ? new Event.Unreadable(
                Reason.MALFORMED,
                "the file ends inside this value: it is cut short, or a quote or bracket is"
                    + " missing and all that follows is kept with it",
                null)
            : null;
    return new Event(bytes, from, end - from, offset, line, List.of(), null, cut);
  }

  @Override
  public boolean inArray() {
    return inArray;
  }

  @Override
  public int column(long position) {
    return (int) Math.min(position - (position == start ? startLine : lineStart), MAX_INDENT + 1);
  }

  @Override
  public String oversizeHint() {
    return broken ? "; a quote or bracket in it is wrong, so it may hold several events" : "";
  }

  /**
   * Passes strings, scalars, commas and colons within brackets, which are most of any value.
   *
   * @return the index of the first bracket, line feed or escape, or else {@code to}
   */
  private int passRoutine(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      byte b = bytes[i];
      if (inString) {
        while (b != '"' && b != '\\' && b != '\n' && i + 1 < to) {
          b = bytes[++i];
        }
        if (b != '"') {
          return i;
        }
        inString = false;
      } else if (b == '{' || b == '}' || b == '[' || b == ']' || b == '\n') {
        return i;
      } else if (!isSpace(b)) {
        follow(b);
      }
    }
    return to;
  }

  /** Holds a token to the one before it. */
  private void follow(byte b) {
    broken |= isChecked() && (last == KEY) != (b == ':');
    if (b == '"') {
      broken |= last == VALUE;
      last = isInObject() && last != ':' ? KEY : VALUE;
      inString = true;
    } else {
      last = b == '{' || b == '[' || b == ',' || b == ':' ? b : VALUE;
    }
  }

  private boolean isChecked() {
    return depth > 0 && depth <= Long.SIZE;
  }

  private boolean isInObject() {
    return isChecked() && (objects >>> (depth - 1) & 1) != 0;
  }

  private @Nullable Frame take(byte b, long position) {
    if (b == '\n') {
      if (depth == 0) {
        return endAt(position);
      }
      broken |= inString;
      inString = false;
      escaped = false;
      atLineStart = true;
      lineStart = position + 1;
    } else if (inString) {
      inString = escaped || b != '"';
      escaped = !escaped && b == '\\';
      return inString || depth > 0 ? null : endAt(position + 1);
    } else if (bare) {
      return inArray && (b == ',' || b == ']') ? endAt(position) : null;
    } else if (!isSpace(b)) {
      return token(b, position);
    }
    return null;
  }

  private @Nullable Frame token(byte b, long position) {
    boolean outdented = atLineStart && position - lineStart <= column;
    if (atLineStart) {
      indent = position - lineStart;
      atLineStart = false;
    }
    if (position == start && b != '{' && b != '[' && b != '"') {
      bare = true;
      return null;
    }
    byte before = last;
    follow(b);
    if (b == '{' || b == '[') {
      boolean misplaced = before == VALUE || (isInObject() && before != ':');
      // Giving up past the nesting limit bounds how often any byte is looked at.
      broken |= misplaced || (restart != NONE && depth > nesting);
      if (b == '{' && (outdented || (misplaced && before == ',' && depth == 1 && inArray))) {
        mayRestartAt(position);
      }
      if (depth < Long.SIZE) {
        objects = b == '{' ? objects | 1L << depth : objects & ~(1L << depth);
      }
      depth++;
    } else if (b == '}' || b == ']') {
      boolean mismatched = isChecked() && isInObject() != (b == '}');
      broken |= mismatched;
      if (mismatched && b == ']' && outdented && inArray) {
        mayRestartAt(position);
      }
      if (depth == 1 && !(broken && indent > column)) {
        return endAt(position + 1);
      }
      depth = Math.max(depth - 1, 1);
    }
    return null;
  }

  private void mayRestartAt(long position) {
    if (restart == NONE && (mayRewind || broken)) {
      restart = position;
      restartLine = lineStart;
    }
  }

  private Frame rewind() {
    lineStart = restartLine;
    return new Frame(restart, restart, Frame.Kind.BROKEN);
  }

  private Frame endAt(long position) {
    return new Frame(position, position, broken ? Frame.Kind.BROKEN : Frame.Kind.SOUND);
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }
}
