package io.sluice.patterns;

import io.sluice.patterns.Term.Anchor;
import io.sluice.patterns.Term.Look;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of a deterministic automaton, filled in as texts need it and emptied when it grows too
 * large. A state is the offset of its row; the first state is 0. A column is a letter, or the end
 * of the text, together with the results of the lookarounds at that place.
 */
final class Transitions {
  /** In an entry: a match ends before this column's letter. */
  static final int ACCEPTS = 1;

  /** In an entry: no match ends after this column's letter. */
  static final int DEAD = 2;

  static final int FLAGS = ACCEPTS | DEAD;

  private static final int UNKNOWN = -1;
  private static final int MAX_INTS = 1 << 18;
  private static final int STATE_OVERHEAD = 24;
  private static final State FIRST = new State(new int[0], Side.EDGE);

  /** What lies on one side of a place in the text. */
  private enum Side {
    EDGE,
    WORD,
    OTHER
  }

  @SuppressWarnings("ArrayRecordComponent") // Compared by content below, and never changed.
  private record State(int[] nodes, Side passed) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof State state
          && passed == state.passed
          && Arrays.equals(nodes, state.nodes);
    }

    @Override
    public int hashCode() {
      return 3 * Arrays.hashCode(nodes) + passed.hashCode();
    }
  }

  private final Nfa nfa;
  private final Alphabet alphabet;
  private final List<Look> looks;
  private final Budget budget;
  private final Anchor origin;
  private final boolean anchored;
  private final int width;
  private final Map<State, Integer> rows = new HashMap<>();
  private final List<State> states = new ArrayList<>();
  private int[] table = new int[0];
  private int size;

  Transitions(Term term, boolean backward, Alphabet alphabet, List<Look> looks, Budget budget) {
    this.nfa = new Nfa(term, backward);
    this.alphabet = alphabet;
    this.looks = looks;
    this.budget = budget;
    this.origin = backward ? Anchor.END : Anchor.START;
    this.anchored = !nfa.isAlive(nfa.closure(FIRST.nodes(), test -> !test.equals(origin)));
    // Rows start at multiples of four, which leaves an entry's low bits for the flags.
    this.width = (((alphabet.size() + 1) << looks.size()) + FLAGS) & ~FLAGS;
    rowOf(FIRST);
  }

  /** The letter that stands for the end of the text. */
  int end() {
    return alphabet.size();
  }

  /** The column for a letter, where bit i of {@code found} says that lookaround i has a match. */
  int column(int letter, int found) {
    return found * (end() + 1) + letter;
  }

  /** The next state, with flags. It voids the states returned earlier, except the first. */
  int next(int state, int column) {
    int entry = table[state + column];
    return entry != UNKNOWN ? entry : compute(state, column);
  }

  private int compute(int row, int column) {
    State state = states.get(row / width);
    int letter = column % (end() + 1);
    int found = column / (end() + 1);
    Side ahead = sideOf(letter);
    BitSet closure = nfa.closure(state.nodes(), test -> holds(test, state.passed(), ahead, found));
    budget.spend(closure.cardinality() + closure.length() / 64 + STATE_OVERHEAD);

    int from = row;
    if (size > MAX_INTS) {
      rows.clear();
      states.clear();
      size = 0;
      rowOf(FIRST);
      from = rowOf(state);
    }
    int entry = DEAD;
    if (ahead != Side.EDGE) {
      int[] nodes = nfa.advance(closure, alphabet.example(letter));
      entry = nodes.length == 0 && anchored ? DEAD : rowOf(new State(nodes, ahead));
    }
    entry |= Nfa.accepts(closure) ? ACCEPTS : 0;
    table[from + column] = entry;
    return entry;
  }

  private Side sideOf(int letter) {
    if (letter == end()) {
      return Side.EDGE;
    }
    return CodePoints.WORD.contains(alphabet.example(letter)) ? Side.WORD : Side.OTHER;
  }

  private boolean holds(Term test, Side passed, Side ahead, int found) {
    if (test instanceof Look look) {
      return look.negated() == (((found >> looks.indexOf(look)) & 1) == 0);
    }
    boolean boundary = (passed == Side.WORD) != (ahead == Side.WORD);
    return switch ((Anchor) test) {
      case START, END -> (test.equals(origin) ? passed : ahead) == Side.EDGE;
      case BOUNDARY -> boundary;
      case NO_BOUNDARY -> !boundary;
    };
  }

  private int rowOf(State state) {
    Integer known = rows.get(state);
    if (known != null) {
      return known;
    }
    int row = states.size() * width;
    if (row + width > table.length) {
      table = Arrays.copyOf(table, row + width + row / 2);
    }
    Arrays.fill(table, row, row + width, UNKNOWN);
    states.add(state);
    rows.put(state, row);
    size += width + state.nodes().length + STATE_OVERHEAD;
    return row;
  }
}
