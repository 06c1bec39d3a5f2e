package io.sluice.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sluice.events.Event;
import io.sluice.json.Words;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One event a line. Only a line feed ends one, so the next line can be found from anywhere. */
final class JsonLines implements Syntax {
  private static final JsonFactory JSON = new JsonFactory();

  private static final Pattern OPENING_ALONE = Pattern.compile("[\\[{]\\r?");

  private boolean afterReturn;

  /** The index of the first line feed, or -1. */
  static int lineFeed(byte[] bytes, int from, int to) {
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long found = Words.find(Words.at(bytes, i), '\n');
      if (found != 0) {
        return i + Words.first(found);
      }
    }
    for (; i < to; i++) {
      if (bytes[i] == '\n') {
        return i;
      }
    }
    return -1;
  }

  /**
   * Whether content that starts so has an event a line. It has not if it is pretty-printed, or its
   * lines end with a carriage return alone.
   */
  static boolean fits(byte[] start, int from) {
    int end = lineFeed(start, from, start.length);
    String line = new String(start, from, (end < 0 ? start.length : end) - from, ISO_8859_1);
    return !(end >= 0 && OPENING_ALONE.matcher(line).matches()) && !line.contains("}\r{");
  }

  @Override
  public void begin(long position) {
    afterReturn = false;
  }

  @Override
  public @Nullable Frame scan(byte[] bytes, int from, int to, long base) {
    int found = lineFeed(bytes, from, to);
    int stop = found < 0 ? to : found;
    if (stop > from) {
      afterReturn = bytes[stop - 1] == '\r';
    }
    return found < 0
        ? null
        : new Frame(base + found - (afterReturn ? 1 : 0), base + found + 1, Frame.Kind.SOUND);
  }

  @Override
  public Frame finish(long position) {
    return new Frame(position - (afterReturn ? 1 : 0), position, Frame.Kind.OPEN);
  }

  @Override
  public boolean isWhole(byte[] bytes, int start, int length) {
    try (JsonParser parser = JSON.createParser(bytes, start, length)) {
      JsonToken first = parser.nextToken();
      return first != null && first.isStructStart() && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public @Nullable Event event(
      byte[] bytes, int start, int length, long offset, long line, Frame frame) {
    // Files that were joined end to end have a byte order mark at the start of each part.
    int mark = Head.bomLength(bytes, start, length);
    for (int i = start + mark; i < start + length; i++) {
      if (bytes[i] != ' ' && bytes[i] != '\t' && bytes[i] != '\r') {
        return Event.json(bytes, start + mark, length - mark, offset + mark, line);
      }
    }
    return null;
  }
}
