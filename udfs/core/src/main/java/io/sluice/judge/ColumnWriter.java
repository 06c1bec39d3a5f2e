package io.sluice.judge;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import io.sluice.rows.RowBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes a fitted event into its subject's own columns, older siblings included. */
final class ColumnWriter {
  // The steps, each of which adds to the leaves of one slot.
  static final int SCALAR = 0;
  private static final int ABSENT = 1;
  private static final int EMPTY = 2;
  private static final int KEY = 3;
  private static final int OLDER = 4;

  private final Tape tape;
  private final Scalars scalars;
  private final Fitter siblings;

  /** By a struct's level and a column's number, the last visit that filled the column. */
  private long[][] filledAt = new long[0][];

  private long visits;
  private Fitter.Form form = Fitter.Form.JSON;
  private boolean unfilled;
  private @Nullable Notes listed;

  @SuppressWarnings("NullAway.Init") // No step is taken outside write.
  private RowBatch batch;

  ColumnWriter(Tape tape, Scalars scalars, Fitter siblings) {
    this.tape = tape;
    this.scalars = scalars;
    this.siblings = siblings;
  }

  /**
   * Returns whether an older column could not take its field's value.
   *
   * @param precedent one that the event follows
   */
  boolean write(
      RowBatch into, Plan plan, int event, Fitter.Form newForm, @Nullable Precedent precedent) {
    batch = into;
    form = newForm;
    unfilled = false;
    if (precedent == null) {
      row(plan, event);
      return unfilled;
    }
    Notes steps = precedent.steps();
    for (int i = 0; i < steps.size(); i++) {
      take(steps.tag(i), steps.slot(i), steps.node(i), steps.sent(i));
    }
    return unfilled;
  }

  /**
   * Lists the steps that would write an event. Each has its repetition level in place of a value as
   * sent, and is tagged with what it does.
   */
  Notes steps(Plan plan, int event) {
    Notes steps = new Notes();
    listed = steps;
    try {
      row(plan, event);
      return steps;
    } finally {
      listed = null;
    }
  }

  private void step(int what, Slot slot, int node, int repetition) {
    if (listed == null) {
      take(what, slot, node, repetition);
    } else {
      listed.add(slot, node, repetition, what);
    }
  }

  private void take(int what, Slot slot, int node, int repetition) {
    if (what == SCALAR) {
      scalars.write(slot, node, batch.leaf(slot.leaf), repetition);
    } else if (what == ABSENT || what == EMPTY) {
      batch.addNulls(slot.place, repetition, slot.place.definition() - (what == ABSENT ? 1 : 0));
    } else if (what == KEY) {
      byte[] key = tape.name(node).getBytes(UTF_8);
      batch.leaf(slot.leaf).addBytes(repetition, key, 0, key.length);
    } else {
      older(slot, node, repetition);
    }
  }

  private void row(Plan plan, int event) {
    if (plan.event == plan.row) {
      struct(plan.row, event, 0);
      return;
    }
    for (Slot column : plan.row.children) {
      if (column == plan.event) {
        value(column, event, 0);
      } else {
        step(OLDER, column, event, 0);
      }
    }
  }

  private boolean isNull(int node) {
    return tape.kind(node) == Kind.NULL || tape.has(node, Mark.DROPPED);
  }

  private void value(Slot slot, int node, int repetition) {
    if (isNull(node)) {
      step(ABSENT, slot, NONE, repetition);
    } else if (slot.children.length == 0) {
      step(SCALAR, slot, node, repetition);
    } else if (slot.shape == Slot.Shape.STRUCT) {
      struct(slot, node, repetition);
    } else {
      collection(slot, node, repetition);
    }
  }

  /** A row is never null, so at the root the node may be no object. */
  private void struct(Slot slot, int node, int repetition) {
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
        value(columns[column], member, repetition);
      }
    }
    if (count == columns.length) {
      return;
    }
    for (int column : slot.older) {
      filled[column] = visit;
      step(OLDER, columns[column], node, repetition);
    }
    for (int column = 0; column < columns.length; column++) {
      if (filled[column] != visit) {
        step(ABSENT, columns[column], NONE, repetition);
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

  private void collection(Slot slot, int node, int repetition) {
    int child = tape.first(node);
    if (child == NONE) {
      step(EMPTY, slot, node, repetition);
    }
    for (int level = repetition; child != NONE; child = tape.next(child)) {
      if (slot.shape == Slot.Shape.MAP) {
        step(KEY, slot, child, level);
      }
      value(slot.children[0], child, level);
      level = slot.place.repetition() + 1;
    }
  }

  /** Fills an older column from a copy of its field's value, if all of that casts exactly. */
  private void older(Slot slot, int parent, int repetition) {
    int node = slot.field == null ? parent : tape.member(parent, slot.field);
    if (node == NONE || tape.kind(node) == Kind.NULL) {
      step(ABSENT, slot, NONE, repetition);
      return;
    }
    int size = tape.size();
    int copy = tape.copy(node);
    if (siblings.fitsExactly(slot, copy, form)) {
      value(slot, copy, repetition);
    } else {
      unfilled = true;
      step(ABSENT, slot, NONE, repetition);
    }
    tape.truncate(size);
  }
}
