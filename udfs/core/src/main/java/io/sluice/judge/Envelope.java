package io.sluice.judge;

import static io.sluice.json.Tape.NONE;

import com.fasterxml.jackson.core.JsonGenerator;
import io.sluice.identify.FieldPath;
import io.sluice.json.JsonText;
import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import java.io.IOException;
import java.util.List;

/**
 * What surrounds the part of an event that is judged: the fields around a payload, and the
 * identifying fields that the schema does not mention.
 */
final class Envelope implements JsonText.Shape {
  private static final int ANY_PART = Mark.ENVELOPE | Mark.HOLDS_ENVELOPE;

  /**
   * An identifying field that the schema does not mention.
   *
   * @param mentioned how many of the path's keys lead to the payload or are in the schema
   */
  record Hidden(FieldPath path, int mentioned) {}

  private final Tape tape;
  private final JsonText json;

  Envelope(Tape tape, JsonText json) {
    this.tape = tape;
    this.json = json;
  }

  /** Marks the envelope of an event, takes it out of the payload, and returns the payload. */
  int open(int root, FieldPath payload, List<Hidden> hidden) {
    int node = payload.keys().isEmpty() ? root : around(root, payload.keys(), 0);
    for (int i = 0; i < hidden.size(); i++) {
      hide(root, hidden.get(i), 0, payload.keys().size());
    }
    return node;
  }

  /** Whether the event that was opened has anything in its envelope. */
  boolean isPresent(int root) {
    return tape.has(root, Mark.HOLDS_ENVELOPE);
  }

  private int around(int node, List<String> keys, int depth) {
    int inner = FieldPath.step(tape, node, keys.get(depth));
    int payload = depth + 1 == keys.size() ? inner : around(inner, keys, depth + 1);
    for (int child = tape.first(node); child != NONE; child = tape.next(child)) {
      if (child != inner) {
        tape.mark(child, Mark.ENVELOPE);
      }
      if (tape.has(child, ANY_PART)) {
        tape.mark(node, Mark.HOLDS_ENVELOPE);
      }
    }
    return payload;
  }

  /** An object that only held hidden fields goes with them, unless the schema mentions it. */
  private boolean hide(int node, Hidden field, int depth, int payloadDepth) {
    List<String> keys = field.path().keys();
    boolean inArray = depth >= payloadDepth && tape.kind(node) == Kind.ARRAY;
    int child = inArray ? NONE : FieldPath.step(tape, node, keys.get(depth));
    if (child == NONE) {
      return false;
    }
    if (depth + 1 == keys.size()) {
      tape.mark(child, Mark.ENVELOPE | Mark.REMOVED);
    } else if (!hide(child, field, depth + 1, payloadDepth)) {
      return false;
    } else if (depth >= field.mentioned() && tape.first(child) == NONE) {
      tape.mark(child, Mark.REMOVED);
    }
    tape.mark(node, Mark.HOLDS_ENVELOPE);
    return true;
  }

  @Override
  public void write(JsonGenerator out, int node) throws IOException {
    if (tape.has(node, Mark.ENVELOPE)) {
      json.write(out, node);
    } else if (!tape.has(node, Mark.HOLDS_ENVELOPE)) {
      out.writeNull(); // Keeps the place of a payload that is an array's element.
    } else if (tape.kind(node) == Kind.ARRAY) {
      out.writeStartArray();
      for (int element = tape.first(node); element != NONE; element = tape.next(element)) {
        write(out, element);
      }
      out.writeEndArray();
    } else {
      out.writeStartObject();
      for (int member = tape.firstAsSent(node); member != NONE; member = tape.nextAsSent(member)) {
        if (tape.has(member, ANY_PART)) {
          out.writeFieldName(tape.name(member));
          write(out, member);
        }
      }
      out.writeEndObject();
    }
  }
}
