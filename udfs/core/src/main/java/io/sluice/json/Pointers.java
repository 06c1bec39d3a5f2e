package io.sluice.json;

import static io.sluice.json.Tape.NONE;

/** The JSON Pointers of the nodes below a root. Nodes are indexed when the first is asked for. */
public final class Pointers {
  private static final int[] UNINDEXED = {};

  private final Tape tape;
  private int root;
  private int[] parents = UNINDEXED;
  private int[] positions = UNINDEXED;

  public Pointers(Tape tape) {
    this.tape = tape;
  }

  /** A pointer with one more key. */
  public static String append(String pointer, String key) {
    return pointer + '/' + key.replace("~", "~0").replace("/", "~1");
  }

  /** Starts on another value, whose shape must not change once a pointer has been asked for. */
  public void restart(int newRoot) {
    root = newRoot;
    parents = UNINDEXED;
    positions = UNINDEXED;
  }

  public String of(int node) {
    if (node == root) {
      return "";
    }
    if (parents.length == 0) {
      parents = new int[tape.size()];
      positions = new int[tape.size()];
      index(root);
    }
    int parent = parents[node];
    return tape.kind(parent) == Kind.OBJECT
        ? append(of(parent), tape.name(node))
        : of(parent) + '/' + positions[node];
  }

  private void index(int container) {
    int position = 0;
    for (int child = tape.firstAsSent(container); child != NONE; child = tape.nextAsSent(child)) {
      parents[child] = container;
      positions[child] = position++;
      if (Kind.isContainer(tape.kind(child))) {
        index(child);
      }
    }
  }
}
