package io.sluice.judge;

import static io.sluice.json.Tape.NONE;

import com.fasterxml.jackson.core.JsonGenerator;
import io.sluice.json.JsonText;
import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The fields of an event that no column takes, nested as the event nests them. */
final class Extras {
  private final Tape tape;
  private final JsonText json;

  Extras(Tape tape, JsonText json) {
    this.tape = tape;
    this.json = json;
  }

  /** The JSON of a fitted value's undeclared fields, or null if it has none. */
  @Nullable ByteBuffer of(Slot slot, int node) {
    return mark(slot, node) ? json.utf8(node, (out, at) -> write(out, slot, at)) : null;
  }

  private boolean mark(Slot slot, int node) {
    if (slot.children.length == 0 || tape.has(node, Mark.DROPPED) || tape.kind(node) == Kind.NULL) {
      return false;
    }
    boolean holds = false;
    for (int child = tape.first(node); child != NONE; child = tape.next(child)) {
      Slot inner = slotOf(slot, child);
      holds |= inner == null || mark(inner, child);
    }
    if (holds) {
      tape.mark(node, Mark.HOLDS_EXTRA);
    }
    return holds;
  }

  private void write(JsonGenerator out, Slot slot, int node) throws IOException {
    boolean holds = tape.has(node, Mark.HOLDS_EXTRA);
    if (holds && slot.shape == Slot.Shape.LIST) {
      out.writeStartArray();
      for (int element = tape.first(node); element != NONE; element = tape.next(element)) {
        write(out, slot.children[0], element);
      }
      out.writeEndArray();
      return;
    }
    out.writeStartObject();
    for (int member = holds ? tape.first(node) : NONE; member != NONE; member = tape.next(member)) {
      Slot inner = slotOf(slot, member);
      if (inner == null) {
        out.writeFieldName(tape.name(member));
        json.write(out, member);
      } else if (tape.has(member, Mark.HOLDS_EXTRA)) {
        out.writeFieldName(tape.name(member));
        write(out, inner, member);
      }
    }
    out.writeEndObject();
  }

  private @Nullable Slot slotOf(Slot parent, int child) {
    int index = parent.shape == Slot.Shape.STRUCT ? tape.column(child) : 0;
    return index == NONE ? null : parent.children[index];
  }
}
