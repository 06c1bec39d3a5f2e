package io.sluice.json;

import static io.sluice.json.Tape.NEXT;
import static io.sluice.json.Tape.NONE;
import static io.sluice.json.Tape.START;
import static io.sluice.json.Tape.STRIDE;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that is on a tape but the text of its scalars: the keys in their order, the lengths of the
 * arrays, and each value's {@link Kind#family}. Tapes with one outline number their nodes alike.
 */
public final class Outline {
  private static final int MARKS = Mark.REMOVED | Mark.UNSENT;
  private static final int COLUMN = -1 << Mark.BITS;
  private static final int CHARS_AN_ENTRY = 32;

  private final int[] nodes;
  private final int[] containers;
  private final @Nullable String[] keys;
  private final int fingerprint;

  /** One that has been found equal to this. */
  private @Nullable Outline twin;

  /** Of a tape's first nodes, which must not link to later ones. */
  public Outline(Tape tape, int size) {
    nodes = Arrays.copyOf(tape.nodes(), size * STRIDE);
    containers = IntStream.range(0, size).filter(at -> Kind.isContainer(tape.kind(at))).toArray();
    keys = new String[size];
    fingerprint = tape.fingerprint();
    for (int node : containers) {
      int member = tape.kind(node) == Kind.OBJECT ? tape.firstAsSent(node) : NONE;
      for (; member != NONE; member = tape.nextAsSent(member)) {
        keys[member] = tape.name(member);
      }
    }
  }

  /** A measure of its memory: one for each node, and more for long keys. */
  public int entries() {
    return Arrays.stream(keys)
        .mapToInt(key -> 1 + (key == null ? 0 : key.length() / CHARS_AN_ENTRY))
        .sum();
  }

  public boolean isOf(Tape tape) {
    if (tape.size() != keys.length) {
      return false;
    }
    if (twin != null && twin == tape.filledFrom()) {
      return true;
    }
    boolean agrees = agrees(tape);
    if (agrees) {
      twin = tape.filledFrom();
    }
    return agrees;
  }

  private boolean agrees(Tape tape) {
    int[] theirs = tape.nodes();
    for (int node = 0; node < keys.length; node++) {
      int at = node * STRIDE;
      String key = keys[node];
      if (theirs[at + NEXT] != nodes[at + NEXT]
          || Kind.family(theirs[at]) != Kind.family(nodes[at])
          || ((theirs[at] ^ nodes[at]) & MARKS) != 0
          || (key != null && !key.equals(tape.name(node)))) {
        return false;
      }
    }
    for (int node : containers) {
      if (theirs[node * STRIDE + START] != nodes[node * STRIDE + START]) {
        return false;
      }
    }
    return true;
  }

  /** Binds the members on a tape of this outline to the columns that they had here. */
  public void bind(Tape tape) {
    int[] theirs = tape.nodes();
    for (int at = 0; at < nodes.length; at += STRIDE) {
      theirs[at] |= nodes[at] & COLUMN;
    }
  }

  /** Completes a tape whose scalars have been {@linkplain Tape#prepare prepared}. */
  void fill(Tape tape) {
    tape.adopt(this, keys, fingerprint);
    int[] theirs = tape.nodes();
    for (int node : containers) {
      theirs[node * STRIDE] = nodes[node * STRIDE];
      theirs[node * STRIDE + START] = nodes[node * STRIDE + START];
    }
    for (int at = NEXT; at < nodes.length; at += STRIDE) {
      theirs[at] = nodes[at];
    }
  }
}
