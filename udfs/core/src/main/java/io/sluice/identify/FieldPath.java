package io.sluice.identify;

import static io.sluice.json.Tape.NONE;

import com.fasterxml.jackson.core.JsonPointer;
import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.util.ArrayList;
import java.util.List;

/** The keys of a JSON Pointer, to follow on a tape. */
public record FieldPath(List<String> keys) {
  public static final FieldPath ROOT = new FieldPath(List.of());

  public static FieldPath of(String pointer) {
    List<String> keys = new ArrayList<>();
    for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
      keys.add(rest.getMatchingProperty().intern());
    }
    return new FieldPath(List.copyOf(keys));
  }

  /** The child that one key names, or {@link Tape#NONE}. Removed children count. */
  public static int step(Tape tape, int node, String key) {
    int kind = tape.kind(node);
    if (!Kind.isContainer(kind)) {
      return NONE;
    }
    int index = kind == Kind.ARRAY ? JsonPointer.empty().appendProperty(key).getMatchingIndex() : 0;
    int child = tape.firstAsSent(node);
    while (child != NONE && (kind == Kind.ARRAY ? index-- != 0 : !key.equals(tape.name(child)))) {
      child = tape.nextAsSent(child);
    }
    return child;
  }

  /** The node at the end of the path, or {@link Tape#NONE}. */
  public int find(Tape tape, int root) {
    int node = root;
    for (int i = 0; i < keys.size() && node != NONE; i++) {
      node = step(tape, node, keys.get(i));
    }
    return node;
  }

  /** Whether this path goes on from another. */
  public boolean isBelow(FieldPath other) {
    return keys.size() > other.keys.size() && keys.subList(0, other.keys.size()).equals(other.keys);
  }
}
