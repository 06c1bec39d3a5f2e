package io.sluice.judge;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import io.sluice.rows.RowBatch;
import java.util.Arrays;

/** Writes a fitted event into its subject's own columns, older siblings included. */
final class ColumnWriter {
  private final Tape tape;
  private final Scalars scalars;
  private final Fitter siblings;

  /** By a struct's level and a column's number, the last visit that filled the column. */
  private long[][] filledAt = new long[0][];

  private long visits;
  private Fitter.Form form = Fitter.Form.JSON;
  private boolean unfilled;

  ColumnWriter(Tape tape, Scalars scalars, Fitter siblings) {
    this.tape = tape;
    this.scalars = scalars;
    this.siblings = siblings;
  }

  /** Returns whether an older column could not take its field's value. */
  boolean write(RowBatch batch, Plan plan, int event, Fitter.Form newForm) {
    form = newForm;
    unfilled = false;
    if (plan.event == plan.row) {
      struct(batch, plan.row, event, 0);
      return unfilled;
    }
    for (Slot column : plan.row.children) {
      if (column == plan.event) {
        value(batch, column, event, 0);
      } else {
        older(batch, column, event, 0);
      }
    }
    return unfilled;
  }

  private boolean isNull(int node) {
    return tape.kind(node) == Kind.NULL || tape.has(node, Mark.DROPPED);
  }

  private void value(RowBatch batch, Slot slot, int node, int repetition) {
    if (isNull(node)) {
      nothing(batch, slot, repetition);
    } else if (slot.children.length == 0) {
      scalars.write(slot, node, batch.leaf(slot.leaf), repetition);
    } else if (slot.shape == Slot.Shape.STRUCT) {
      struct(batch, slot, node, repetition);
    } else {
      collection(batch, slot, node, repetition);
    }
  }

  private static void nothing(RowBatch batch, Slot slot, int repetition) {
    batch.addNulls(slot.place, repetition, slot.place.definition() - 1);
  }

  /** A row is never null, so at the root the node may be no object. */
  private void struct(RowBatch batch, Slot slot, int node, int repetition) {
    Slot[] columns = slot.children;
    long[] filled = filledAt(slot);
    long visit = ++visits;
    int count = 0;
    for (int member = isNull(node) ? NONE : tape.first(node);
        member != NONE;
        member = tape.next(member)) {
      int column = tape.column(member);
      if (column != NONE) {
        filled[column] = visit;
        count++;
        value(batch, columns[column], member, repetition);
      }
    }
    if (count == columns.length) {
      return;
    }
    for (int column : slot.older) {
      filled[column] = visit;
      older(batch, columns[column], node, repetition);
    }
    for (int column = 0; column < columns.length; column++) {
      if (filled[column] != visit) {
        nothing(batch, columns[column], repetition);
      }
    }
  }

  /** Structs that are being written at one time differ in their level, so each level has a row. */
  private long[] filledAt(Slot struct) {
    int level = struct.place.definition();
    if (level >= filledAt.length) {
      filledAt = Arrays.copyOf(filledAt, level + 1);
    }
    if (filledAt[level] == null || filledAt[level].length < struct.children.length) {
      filledAt[level] = new long[struct.children.length];
    }
    return filledAt[level];
  }

  private void collection(RowBatch batch, Slot slot, int node, int repetition) {
    int child = tape.first(node);
    if (child == NONE) {
      batch.addNulls(slot.place, repetition, slot.place.definition());
    }
    for (int level = repetition; child != NONE; child = tape.next(child)) {
      if (slot.shape == Slot.Shape.MAP) {
        byte[] key = tape.name(child).getBytes(UTF_8);
        batch.leaf(slot.leaf).addBytes(level, key, 0, key.length);
      }
      value(batch, slot.children[0], child, level);
      level = slot.place.repetition() + 1;
    }
  }

  /** Fills an older column from a copy of its field's value, if all of that casts exactly. */
  private void older(RowBatch batch, Slot slot, int parent, int repetition) {
    int node = slot.field == null ? parent : tape.member(parent, slot.field);
    if (node == NONE || tape.kind(node) == Kind.NULL) {
      nothing(batch, slot, repetition);
      return;
    }
    int size = tape.size();
    int copy = tape.copy(node);
    if (siblings.fitsExactly(slot, copy, form)) {
      value(batch, slot, copy, repetition);
    } else {
      unfilled = true;
      nothing(batch, slot, repetition);
    }
    tape.truncate(size);
  }
}
