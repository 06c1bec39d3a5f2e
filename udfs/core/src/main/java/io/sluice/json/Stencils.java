package io.sluice.json;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event that differs only in its scalars from one that the parser has accepted. The text
 * between the scalars is compared, and the tape is filled from the earlier event's {@link Outline}.
 * Producers repeat a few layouts, so most events are read so. This is a cache of a bounded size.
 */
final class Stencils {
  private static final int MAX_NODES = 4096;
  private static final int MAX_BYTES = 8 << 20;
  private static final int NODE_BYTES = 128;
  private static final int MAX_FORKS = 32;
  private static final int RECENT_BITS = 10;

  /** Past so many more misses than hits make up for, only one event in so many is tried. */
  private static final int PATIENCE = 16;

  private static final int MISSES_A_HIT = 4;

  /** The text up to a scalar, or to the event's end. Stencils share their first stretches. */
  private static final class Stretch extends Snippet {
    /** The scalar's {@link Kind#family}, and its node; for the last stretch, neither. */
    final int family;

    final int node;

    @Nullable Stretch next;

    /** What else has come in its place. */
    @Nullable Stretch fork;

    /** For the last stretch. */
    @Nullable Outline outline;

    Stretch(byte[] bytes, int start, int end, int family, int node) {
      super(bytes, start, end);
      this.family = family;
      this.node = node;
    }
  }

  private final Tape tape;
  private final int maxNumber;
  private final int[] recent = new int[1 << RECENT_BITS];
  private Stretch origin = origin();
  private int bytesKept;
  private int debt;
  private int untried;

  Stencils(Tape tape, int maxNumber) {
    this.tape = tape;
    this.maxNumber = maxNumber;
  }

  private static Stretch origin() {
    return new Stretch(new byte[Tape.PADDING], 0, 1, Tape.NONE, Tape.NONE);
  }

  /** Whether to {@link #read} the next event, or else {@link #learn} from it. */
  boolean areWorthTrying() {
    return debt < PATIENCE || ++untried % PATIENCE == 0;
  }

  /**
   * Fills a tape that has no nodes from a range of its bytes. If no stencil fits, it adds none and
   * returns false, but may have overwritten the range.
   */
  boolean read(Tokens parser, int start, int end) {
    Outline outline;
    try {
      parser.restart(tape.bytes(), start, end);
      outline = follow(parser, start, end);
    } catch (IOException leftToTheParser) {
      outline = null;
    }
    if (outline == null) {
      debt = Math.min(debt + 1, PATIENCE);
      return false;
    }
    debt = Math.max(debt - MISSES_A_HIT, 0);
    outline.fill(tape);
    return true;
  }

  private @Nullable Outline follow(Tokens parser, int from, int limit) throws IOException {
    byte[] bytes = tape.bytes();
    int at = from;
    for (Stretch stretch = origin.next; stretch != null; ) {
      int start = at + stretch.length;
      if (!stretch.isAt(bytes, at, limit) || (start == limit) != (stretch.node == Tape.NONE)) {
        stretch = stretch.fork;
      } else if (start == limit) {
        return stretch.outline;
      } else if (stretch.family == Kind.STRING) {
        tape.prepare(stretch.node, Kind.STRING, start, parser.readString(start));
        at = parser.position() - 1;
        stretch = stretch.next;
      } else {
        long found = PlainValues.bare(bytes, start, limit);
        int header = (int) (found >>> Integer.SIZE);
        if (found < 0 || Kind.family(header) != stretch.family || (int) found - start > maxNumber) {
          stretch = stretch.fork;
        } else {
          at = (int) found;
          tape.prepare(stretch.node, header, start, at);
          stretch = stretch.next;
        }
      }
    }
    return null;
  }

  /**
   * Makes a stencil of the event that the parser has just put on the tape, if its like came lately.
   *
   * @param from where the event starts among the tape's bytes
   */
  void learn(byte[] source, int start, int length, int from) {
    int fingerprint = tape.fingerprint();
    int slot = (fingerprint * 0x9E3779B9) >>> (Integer.SIZE - RECENT_BITS);
    boolean recurs = recent[slot] == fingerprint;
    recent[slot] = fingerprint;
    if (!recurs || tape.size() > MAX_NODES || !Kind.isContainer(tape.kind(0))) {
      return;
    }
    if (bytesKept > MAX_BYTES) {
      origin = origin();
      bytesKept = 0;
    }
    // The tape's own copy has lost its escapes.
    byte[] text = new byte[length + Tape.PADDING];
    System.arraycopy(source, start, text, 0, length);
    Stretch last = origin;
    int at = 0;
    for (int node = 0; node < tape.size() && last != null; node++) {
      int kind = tape.kind(node);
      if (!Kind.isContainer(kind)) {
        int value = tape.start(node) - from;
        last = after(last, text, at, value, Kind.family(kind), node);
        at = kind == Kind.STRING ? closingQuote(text, value) : tape.end(node) - from;
      }
    }
    last = last == null ? null : after(last, text, at, length, Tape.NONE, Tape.NONE);
    if (last != null && last.outline == null) {
      last.outline = new Outline(tape, tape.size());
      bytesKept += NODE_BYTES * tape.size();
    }
  }

  /** Finds or adds a stretch after another; null if too many have come there. */
  private @Nullable Stretch after(
      Stretch previous, byte[] text, int start, int end, int family, int node) {
    Stretch last = null;
    int forks = 0;
    for (Stretch known = previous.next; known != null; known = known.fork, forks++) {
      if (known.family == family && known.length == end - start && known.isAt(text, start, end)) {
        return known;
      }
      last = known;
    }
    if (forks == MAX_FORKS) {
      return null;
    }
    Stretch added = new Stretch(text, start, end, family, node);
    if (last == null) {
      previous.next = added;
    } else {
      last.fork = added;
    }
    bytesKept += NODE_BYTES + 2 * added.length;
    return added;
  }

  private static int closingQuote(byte[] text, int start) {
    int at = start;
    while (text[at] != '"') {
      at += text[at] == '\\' ? 2 : 1;
    }
    return at;
  }
}
