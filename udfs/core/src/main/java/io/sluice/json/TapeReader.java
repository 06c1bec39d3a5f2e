package io.sluice.json;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON text onto a tape, strictly: duplicate keys, invalid UTF-8, unpaired surrogates and
 * text after the value are rejected as malformed.
 */
public final class TapeReader {
  /** Up to this many members, duplicates are found with a 64-bit filter and a walk. */
  private static final int FEW_MEMBERS = 24;

  /** The parser keeps each key it sees, so it is renewed after this much input with new keys. */
  private static final int NEW_KEY_BYTES = 8 << 20;

  /** Where Jackson's messages turn to its own settings and locations. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?s)(: enable `| \\(not recognized as| \\(for \\w+ starting at|: JSON spec).*");

  private final Tape tape;
  private final int maxNesting;
  private final int maxNumber;
  private final int maxValues;
  private final Leads leads;
  private final Stencils stencils;
  private Tokens tokens = new Tokens();
  private long newKeyBytes;

  public TapeReader(Tape tape, Limits limits) {
    this(tape, limits.nesting(), limits.numberChars(), limits.eventBytesOrDefault() / 4);
  }

  private TapeReader(Tape tape, int maxNesting, int maxNumber, int maxValues) {
    this.maxValues = maxValues;
    this.leads = new Leads();
    this.stencils = new Stencils(tape, maxNumber);
    this.tape = tape;
    this.maxNesting = maxNesting;
    this.maxNumber = maxNumber;
  }

  /** Reads text that is known to be JSON onto a tape of its own, whose node 0 is the value. */
  public static Tape trusted(String json) {
    Tape tape = new Tape();
    byte[] bytes = json.getBytes(UTF_8);
    new TapeReader(tape, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE)
        .read(bytes, 0, bytes.length);
    return tape;
  }

  /**
   * Adds a JSON text to the tape and returns its node.
   *
   * @throws Rejection if the text is malformed or past a limit
   */
  public int read(byte[] source, int start, int length) {
    if (!Words.isUtf8(source, start, start + length)) {
      throw notUtf8(ByteBuffer.wrap(source, start, length).slice());
    }
    boolean bom =
        length >= 3
            && source[start] == (byte) 0xEF
            && source[start + 1] == (byte) 0xBB
            && source[start + 2] == (byte) 0xBF;
    return bom ? readText(source, start + 3, length - 3) : readText(source, start, length);
  }

  private int readText(byte[] source, int start, int length) {
    int from = tape.addBytes(source, start, length);
    if (tape.size() > 0 || !stencils.areWorthTrying()) {
      return parse(from, from + length);
    }
    if (!stencils.read(tokens, from, from + length)) {
      System.arraycopy(source, start, tape.bytes(), from, length);
      parse(from, from + length);
      stencils.learn(source, start, length, from);
    }
    return 0;
  }

  /** Adds the JSON that a string holds, as {@link #read} does. */
  public int readString(int string) {
    int copy = tape.addBytes(tape.bytes(), tape.start(string), tape.length(string));
    return parse(copy, copy + tape.length(string));
  }

  /** Reads a range of the tape's bytes, which it may overwrite. */
  private int parse(int start, int end) {
    Tokens parser = tokens;
    int keys = parser.keysKept();
    boolean reusable = false;
    parser.restart(tape.bytes(), start, end);
    try {
      int root = value(parser, parser.nextToken(), 0, 0);
      for (int at = parser.position(); at < end; at++) {
        if (!isSpace(tape.bytes()[at])) {
          throw malformed("there is text after the JSON value, at byte " + (at - start));
        }
      }
      newKeyBytes += parser.keysKept() == keys ? 0 : end - start;
      reusable = newKeyBytes < NEW_KEY_BYTES;
      return root;
    } catch (JsonEOFException e) {
      throw malformed("the JSON is cut short");
    } catch (CharacterCodingException e) {
      throw malformed("a string has half of a surrogate pair");
    } catch (IOException e) {
      String why = e instanceof JacksonException j ? j.getOriginalMessage() : e.toString();
      throw malformed(
          "not JSON near byte %d: %s"
              .formatted(parser.position() - start, ASIDE.matcher(why).replaceFirst("")));
    } finally {
      if (!reusable) {
        tokens = new Tokens();
        newKeyBytes = 0;
      }
    }
  }

  private int value(Tokens parser, @Nullable JsonToken token, int depth, int place)
      throws IOException {
    if (tape.size() >= maxValues) {
      throw new Rejection(
          Reason.OVER_LIMIT,
          "the event has more than " + maxValues + " values (a quarter of limits.event_size)");
    }
    if (token == JsonToken.VALUE_STRING) {
      return string(parser);
    }
    if (token == JsonToken.VALUE_NUMBER_INT) {
      return number(parser, true);
    }
    if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      return number(parser, false);
    }
    if (token == null) {
      throw malformed("the event is empty");
    }
    int end = parser.position();
    return switch (token) {
      case START_OBJECT -> object(parser, deeper(depth), Leads.within(place));
      case START_ARRAY -> array(parser, deeper(depth), place);
      case VALUE_TRUE -> tape.add(Kind.TRUE, end - "true".length(), end);
      case VALUE_FALSE -> tape.add(Kind.FALSE, end - "false".length(), end);
      default -> tape.add(Kind.NULL, end - "null".length(), end);
    };
  }

  private int object(Tokens parser, int depth, int start) throws IOException {
    int object = tape.addContainer(Kind.OBJECT);
    int previous = NONE;
    int count = 0;
    long filter = 0;
    Set<String> keys = null;
    for (int place = start; ; ) {
      int from = parser.position();
      Leads.Lead lead = leads.match(place, count == 0, tape.bytes(), from, parser.limit());
      String key = lead != null ? lead.key : parser.nextFieldName();
      if (key == null) {
        return object;
      }
      if (++count > FEW_MEMBERS && keys == null) {
        keys = keysOf(object);
      }
      int hash = lead != null ? lead.keyHash : key.hashCode();
      long bit = 1L << ((hash * 0x9E3779B9) >>> 26);
      if (keys != null ? !keys.add(key) : (filter & bit) != 0 && tape.member(object, key) != NONE) {
        throw malformed("an object has the key \"" + JsonText.shorten(key) + "\" twice");
      }
      filter |= bit;
      int next = Leads.after(start, hash);
      int member = lead != null ? plainValue(parser, from + lead.length) : NONE;
      if (member == NONE) {
        if (lead != null) {
          parser.nextFieldName();
        }
        member = value(parser, parser.nextToken(), depth, next);
        learn(place, key, count == 1, from, member);
      }
      place = next;
      tape.name(member, key);
      tape.link(object, previous, member);
      previous = member;
    }
  }

  /**
   * Adds the value after a lead and passes over its member; or reads nothing, if it is not plain.
   */
  private int plainValue(Tokens parser, int start) throws IOException {
    byte[] bytes = tape.bytes();
    if (tape.size() >= maxValues) {
      return NONE;
    }
    if (bytes[start] == '"') {
      parser.skipMember(start + 1);
      return string(parser);
    }
    long found = PlainValues.bare(bytes, start, parser.limit());
    int end = (int) found;
    if (found < 0 || end - start > maxNumber || (bytes[end] != ',' && bytes[end] != '}')) {
      return NONE;
    }
    parser.skipMember(end);
    return tape.add((int) (found >>> Integer.SIZE), start, end);
  }

  /** A scalar lies where it was read, and so shows where its lead ends. */
  private void learn(int place, String key, boolean first, int from, int member) {
    int kind = tape.kind(member);
    if (!Kind.isContainer(kind)) {
      int end = tape.start(member) - (kind == Kind.STRING ? 1 : 0);
      leads.offer(place, key, first, tape.bytes(), from, end);
    }
  }

  private Set<String> keysOf(int object) {
    Set<String> keys = new HashSet<>(8 * FEW_MEMBERS);
    for (int member = tape.first(object); member != NONE; member = tape.next(member)) {
      keys.add(tape.name(member));
    }
    return keys;
  }

  private int array(Tokens parser, int depth, int place) throws IOException {
    int array = tape.addContainer(Kind.ARRAY);
    int previous = NONE;
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      int element = value(parser, next, depth, place);
      tape.link(array, previous, element);
      previous = element;
    }
    return array;
  }

  private int string(Tokens parser) throws IOException {
    int start = parser.position();
    return tape.add(Kind.STRING, start, parser.readString(start));
  }

  private int number(Tokens parser, boolean integer) {
    int length = parser.numberLength();
    if (length > maxNumber) {
      throw new Rejection(
          Reason.OVER_LIMIT,
          "a number has more than " + maxNumber + " characters (limits.number_length)");
    }
    // After a number that stands alone, Jackson also reads the space that ends it.
    int end = parser.position() - (isSpace(tape.bytes()[parser.position() - 1]) ? 1 : 0);
    return tape.add(Tape.numberHeader(integer, parser.hasExponent(), length), end - length, end);
  }

  private int deeper(int depth) {
    if (depth == maxNesting) {
      throw new Rejection(
          Reason.OVER_LIMIT, "the JSON nests deeper than " + maxNesting + " (limits.nesting)");
    }
    return depth + 1;
  }

  private static Rejection notUtf8(ByteBuffer text) {
    UTF_8.newDecoder().decode(text, CharBuffer.allocate(text.remaining()), true);
    return malformed(
        "byte "
            + text.position()
            + " is not UTF-8; if a file is in another encoding, set 'encoding' on its source,"
            + " such as windows-1252");
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  private static Rejection malformed(String message) {
    return new Rejection(Reason.MALFORMED, message);
  }
}
