package io.sluice.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value in flat arrays, which are used again for each event. A value is a node, named by an
 * int. Strings (unescaped, in UTF-8) and numbers (as written) are ranges of {@link #bytes}.
 *
 * <p>A node takes 20 bytes, so that an event of millions of values still fits a small heap.
 */
public final class Tape {
  /** No node. */
  public static final int NONE = -1;

  /** Readers may look at this many bytes past a range. */
  static final int PADDING = Long.BYTES;

  static final int STRIDE = 4;
  static final int START = 1; // A container keeps its first child here.
  private static final int END = 2;
  static final int NEXT = 3;
  private static final int FORM = Kind.BITS | Mark.INTEGER | Mark.SHORT;
  private static final int KEPT_NODES = 1 << 16;
  private static final int KEPT_BYTES = 1 << 20;

  private int[] nodes = new int[256 * STRIDE];
  private String[] names = new String[256];
  private byte[] bytes = new byte[4096];
  private int size;
  private int used;
  private boolean anyRemoved;
  private int fingerprint;
  private @Nullable Outline filledFrom;

  /** Forgets every node, and gives back the memory that an unusually large event took. */
  public void clear() {
    if (names.length > KEPT_NODES || bytes.length > KEPT_BYTES) {
      nodes = new int[KEPT_NODES * STRIDE];
      names = new String[KEPT_NODES];
      bytes = new byte[KEPT_BYTES];
    }
    size = 0;
    used = 0;
    anyRemoved = false;
    fingerprint = 0;
    filledFrom = null;
  }

  /** How many nodes there are; they are numbered from 0. */
  public int size() {
    return size;
  }

  /** A hash that tapes with the same {@link Outline} nearly always share. */
  public int fingerprint() {
    return fingerprint;
  }

  /** The outline that the tape was filled from, unless that has been edited since. */
  @Nullable Outline filledFrom() {
    return filledFrom;
  }

  int[] nodes() {
    return nodes;
  }

  public int kind(int node) {
    return nodes[node * STRIDE] & Kind.BITS;
  }

  /** Whether a node's kind and spelling are in a set of {@link Kind#forms}. */
  public boolean isAmong(int node, int forms) {
    return ((forms >>> (nodes[node * STRIDE] & FORM)) & 1) != 0;
  }

  /** The array that {@link #start} and {@link #end} point into, until more text is added. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int node) {
    return nodes[node * STRIDE + START];
  }

  public int end(int node) {
    return nodes[node * STRIDE + END];
  }

  public int length(int node) {
    return end(node) - start(node);
  }

  /** A string's content, or a number or boolean as written. */
  public String text(int node) {
    return new String(bytes, start(node), length(node), UTF_8);
  }

  /** The key of an object's member. */
  public String name(int member) {
    return names[member];
  }

  /** A container's first child, or {@link #NONE}. */
  public int first(int container) {
    return present(firstAsSent(container));
  }

  /** A child's next sibling, or {@link #NONE}. */
  public int next(int child) {
    return present(nextAsSent(child));
  }

  /** Like {@link #first}, but removed nodes count. */
  public int firstAsSent(int container) {
    return nodes[container * STRIDE + START];
  }

  /** Like {@link #next}, but removed nodes count. */
  public int nextAsSent(int child) {
    return nodes[child * STRIDE + NEXT];
  }

  /** Counts a container's children by walking them. */
  public int count(int container) {
    int count = 0;
    for (int child = first(container); child != NONE; child = next(child)) {
      count++;
    }
    return count;
  }

  /** The member with this key; {@link #NONE} if there is none or the node is no object. */
  public int member(int node, String name) {
    if (kind(node) != Kind.OBJECT) {
      return NONE;
    }
    int member = first(node);
    while (member != NONE && !name.equals(names[member])) {
      member = next(member);
    }
    return member;
  }

  /** Whether a node has any of these {@link Mark}s. */
  public boolean has(int node, int marks) {
    return (nodes[node * STRIDE] & marks) != 0;
  }

  public void mark(int node, int marks) {
    nodes[node * STRIDE] |= marks;
    if ((marks & (Mark.REMOVED | Mark.UNSENT)) != 0) {
      anyRemoved |= (marks & Mark.REMOVED) != 0;
      filledFrom = null;
    }
  }

  public void unmark(int node, int marks) {
    nodes[node * STRIDE] &= ~marks;
    filledFrom = null;
  }

  /** Which of its struct's columns a member fills, or {@link #NONE}. */
  public int column(int member) {
    return (nodes[member * STRIDE] >>> Mark.BITS) - 1;
  }

  public void bind(int member, int column) {
    int at = member * STRIDE;
    nodes[at] = (nodes[at] & ((1 << Mark.BITS) - 1)) | ((column + 1) << Mark.BITS);
  }

  /** Adds an empty object or array. */
  public int addContainer(int kind) {
    return add(kind, NONE, NONE);
  }

  /** Adds a scalar from its text, which must be well formed for its kind. */
  public int addScalar(int kind, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    int start = addBytes(utf8, 0, utf8.length);
    if (kind != Kind.NUMBER) {
      return add(kind, start, used);
    }
    boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    return add(
        numberHeader(!exponent && text.indexOf('.') < 0, exponent, utf8.length), start, used);
  }

  /** The kind and marks of a number that is written so. */
  static int numberHeader(boolean integer, boolean exponent, int length) {
    boolean isShort = !exponent && length <= Numeral.DOUBLE_DIGITS;
    return Kind.NUMBER | (integer ? Mark.INTEGER : 0) | (isShort ? Mark.SHORT : 0);
  }

  /** Makes a node the child after {@code previous}, or the first if that is {@link #NONE}. */
  public void link(int container, int previous, int child) {
    nodes[previous == NONE ? container * STRIDE + START : previous * STRIDE + NEXT] = child;
    filledFrom = null;
  }

  public void name(int member, String name) {
    names[member] = name;
    fingerprint = 31 * fingerprint + name.hashCode();
    filledFrom = null;
  }

  /** Gives a node another's value; its place, key and column stay. */
  public void replace(int node, int value) {
    int at = node * STRIDE;
    int own = FORM | Mark.UNSENT | Mark.DATE_TIME;
    nodes[at] = (nodes[at] & ~own) | (nodes[value * STRIDE] & own);
    nodes[at + START] = start(value);
    nodes[at + END] = end(value);
    filledFrom = null;
  }

  /** Adds a copy of a value, with none of the marks that judging left on it. */
  public int copy(int node) {
    int header = nodes[node * STRIDE] & FORM;
    if (!Kind.isContainer(kind(node))) {
      return add(header, start(node), end(node));
    }
    int copy = addContainer(header);
    int previous = NONE;
    for (int child = first(node); child != NONE; child = next(child)) {
      int childCopy = copy(child);
      names[childCopy] = names[child];
      link(copy, previous, childCopy);
      previous = childCopy;
    }
    return copy;
  }

  /** Forgets the nodes that were added since the tape had this size. */
  public void truncate(int earlierSize) {
    size = earlierSize;
  }

  /** Copies bytes onto the tape and returns where they start. */
  public int addBytes(byte[] source, int start, int length) {
    int at = used;
    used = Math.addExact(at, length);
    if (used + PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(used + PADDING, bytes.length + bytes.length / 2));
    }
    System.arraycopy(source, start, bytes, at, length);
    return at;
  }

  /** Adds a node of a kind and marks, for a range of the bytes. */
  public int add(int header, int start, int end) {
    int node = size++;
    prepare(node, header, start, end);
    nodes[node * STRIDE + NEXT] = NONE;
    fingerprint = 31 * fingerprint + Kind.family(header) + 1;
    return node;
  }

  /** Sets the value of a node that is not part of the tape yet. */
  void prepare(int node, int header, int start, int end) {
    makeRoom(node);
    int at = node * STRIDE;
    nodes[at] = header;
    nodes[at + START] = start;
    nodes[at + END] = end;
  }

  /** Takes on an outline's size and keys, for it to link the nodes. */
  void adopt(Outline outline, @Nullable String[] keys, int itsFingerprint) {
    size = keys.length;
    makeRoom(size);
    System.arraycopy(keys, 0, names, 0, size);
    fingerprint = itsFingerprint;
    filledFrom = outline;
  }

  private void makeRoom(int node) {
    if (node >= names.length) {
      names = Arrays.copyOf(names, node + node / 2);
      nodes = Arrays.copyOf(nodes, names.length * STRIDE);
    }
  }

  private int present(int from) {
    int node = from;
    while (anyRemoved && node != NONE && has(node, Mark.REMOVED)) {
      node = nextAsSent(node);
    }
    return node;
  }
}
