package io.sluice.judge;

import static io.sluice.json.Tape.NONE;

import io.sluice.casts.Cast;
import io.sluice.casts.Literal;
import io.sluice.columns.ColumnType;
import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.json.Kind;
import io.sluice.json.Mark;
import io.sluice.json.Tape;
import io.sluice.json.TapeReader;
import io.sluice.judge.Scalars.Fit;
import io.sluice.judge.Slot.Shape;
import io.sluice.settings.Limits;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Fits a value to its columns. It binds members to columns, notes each value that is in doubt, and
 * edits the tape where the schema has laid blame on one.
 */
@SuppressWarnings("EnumOrdinal") // Notes hold a change as a number, for one event only.
final class Fitter {
  private static final int MAX_MESSAGES = 100;

  // What has become of a doubt. Its tag holds this, below the length of the keys above it.
  private static final int STATE_BITS = 2;
  private static final int OPEN = 0;
  private static final int OPEN_MISMATCH = 1;
  private static final int CLOSED = 2;

  /** How the values came. */
  enum Form {
    JSON,
    /** As CSV cells, whose reading as their declared type is no change. */
    CELLS,
    /** As cells of a file with semicolons, where a point may separate thousands. */
    SEMICOLON_CELLS
  }

  /** The changes made, each tagged with its {@link Change}. */
  final Notes changes = new Notes();

  /** The explicit nulls. */
  final Notes nulls = new Notes();

  /** Why each of the first values that could not be stored is null in its column, by node. */
  final Map<Integer, Loss> losses = new LinkedHashMap<>();

  /** A value that its column does not hold. */
  record Loss(Change change, String message) {}

  /** What depends on a value's outline alone. */
  record Findings(Notes nulls, boolean undeclared, long size) {}

  final RowSize size;

  private final Tape tape;
  private final TapeReader reader;
  private final Scalars scalars;
  private final Notes doubts = new Notes();
  private Form form = Form.JSON;
  private boolean undeclared;
  private int mismatches;

  Fitter(Tape tape, TapeReader reader, Scalars scalars, Limits limits) {
    this.size = new RowSize(limits);
    this.tape = tape;
    this.reader = reader;
    this.scalars = scalars;
  }

  /** Starts on a value. */
  void fit(Slot slot, int node, Form newForm) {
    restart(newForm, false, 0);
    size.addValue(slot);
    walk(slot, node, node, 0);
  }

  /** What was found of the last value, which must have needed no change. */
  Findings findings() {
    Notes kept = new Notes();
    kept.addAll(nulls);
    return new Findings(kept, undeclared, size.bytes());
  }

  /** Takes a value as fitted, since it has the outline of another and its scalars fit exactly. */
  void adopt(Findings other) {
    restart(Form.JSON, other.undeclared, other.size);
    nulls.addAll(other.nulls);
  }

  private void restart(Form newForm, boolean anyUndeclared, long bytes) {
    form = newForm;
    undeclared = anyUndeclared;
    mismatches = 0;
    doubts.clear();
    changes.clear();
    nulls.clear();
    if (!losses.isEmpty()) {
      losses.clear();
    }
    size.restart(bytes);
  }

  /** Casts a value to a slot that its schema knows nothing of, and says if nothing was lost. */
  boolean fitsExactly(Slot slot, int node, Form newForm) {
    try {
      fit(slot, node, newForm);
      mendMismatches();
    } catch (Rejection e) {
      return false;
    }
    int casts = changes.size();
    finish();
    return losses.isEmpty() && changes.size() == casts;
  }

  /** Whether any field has no column. */
  boolean sawUndeclared() {
    return undeclared;
  }

  /** Whether any value is still not of its column's kind. */
  boolean hasMismatches() {
    return mismatches > 0;
  }

  /** Takes the blame off the values in doubt, before it is laid anew. */
  void acquit() {
    for (int i = 0; i < doubts.size(); i++) {
      tape.unmark(doubts.node(i), Mark.BLAMED | Mark.MISTYPED);
    }
  }

  /** Mends the values in doubt that bear blame, and says whether any has changed. */
  boolean mendBlamed() {
    boolean changed = false;
    for (int i = 0, known = doubts.size(); i < known; i++) {
      int node = doubts.node(i);
      if (state(i) != CLOSED && tape.has(node, Mark.BLAMED)) {
        changed |= mend(i);
      }
    }
    return changed;
  }

  /** Mends every value that is not of its column's kind, whatever the schema says. */
  void mendMismatches() {
    for (int i = 0; i < doubts.size() && mismatches > 0; i++) {
      if (state(i) == OPEN_MISMATCH) {
        mend(i);
      }
    }
  }

  /** Settles the doubts that remain: their columns round them or cannot hold them. */
  void finish() {
    for (int i = 0; i < doubts.size(); i++) {
      Slot slot = doubts.slot(i);
      int node = doubts.node(i);
      if (state(i) == CLOSED || tape.kind(node) == Kind.NULL) {
        continue;
      }
      Fit fit = scalars.fit(slot, node);
      if (fit == Fit.ROUNDED) {
        changes.add(slot, node, doubts.sent(i), Change.PRECISION.ordinal());
      } else if (fit != Fit.EXACT) {
        drop(i, Change.UNREPRESENTABLE, "does not fit its column, which holds " + slot.describe());
      }
    }
  }

  /** The keys of the maps around a value add {@code keys} to the length of its path. */
  private void walk(Slot slot, int node, int sent, int keys) {
    if (!tape.isAmong(node, slot.exact)) {
      examine(slot, node, sent, keys);
    }
  }

  private void examine(Slot slot, int node, int sent, int keys) {
    if (tape.kind(node) == Kind.NULL) {
      walkNull(slot, node, sent, keys);
      return;
    }
    Fit fit = scalars.fit(slot, node);
    if (fit == Fit.MISMATCH) {
      mismatches++;
      doubt(slot, node, sent, keys, OPEN_MISMATCH);
    } else if (slot.shape == Shape.STRUCT) {
      for (int member = tape.first(node); member != NONE; member = tape.next(member)) {
        int column = slot.fields.of(tape.name(member));
        if (column < 0) {
          undeclared = true;
        } else {
          tape.bind(member, column);
          walk(slot.children[column], member, member, keys);
        }
      }
    } else if (slot.children.length > 0) {
      for (int child = tape.first(node); child != NONE; child = tape.next(child)) {
        size.addValue(slot.children[0]);
        int key = slot.shape == Shape.MAP ? tape.name(child).length() : 0;
        walk(slot.children[0], child, child, keys + key);
      }
    } else if (fit != Fit.EXACT) {
      doubt(slot, node, sent, keys, OPEN);
    } else if (mayNeedReading(slot, node)) {
      // It takes room only once it is mended, or the size would depend on more than the outline.
      doubts.add(slot, node, sent, (keys << STATE_BITS) | OPEN);
    }
  }

  /** Draft 4 does not take 3.0 for an integer, and a cell in a JSON column may hold JSON. */
  private boolean mayNeedReading(Slot slot, int node) {
    return slot.shape == Shape.JSON
        ? form != Form.JSON && tape.kind(node) == Kind.STRING
        : slot.isIntegral() && !tape.has(node, Mark.INTEGER);
  }

  private void walkNull(Slot slot, int node, int sent, int keys) {
    boolean explicit = !tape.has(node, Mark.UNSENT);
    size.addNote(slot.pathLength + keys);
    if (explicit) {
      nulls.add(slot, node, sent, 0);
    }
    if (slot.field != null && !(explicit && slot.shape == Shape.JSON)) {
      doubts.add(slot, node, sent, OPEN);
    }
  }

  private boolean mend(int doubt) {
    Slot slot = doubts.slot(doubt);
    int node = doubts.node(doubt);
    int kind = tape.kind(node);
    if (kind == Kind.NULL) {
      close(doubt);
      tape.mark(node, Mark.REMOVED);
      if (!tape.has(node, Mark.UNSENT)) {
        changes.add(slot, node, node, Change.NULL.ordinal());
      }
      return true;
    }
    boolean mistyped = kind == Kind.NUMBER && slot.isIntegral() && tape.has(node, Mark.MISTYPED);
    boolean needed = state(doubt) == OPEN_MISMATCH || mistyped || slot.shape == Shape.JSON;
    if (!needed || doubts.sent(doubt) != node) {
      return false;
    }
    if (state(doubt) == OPEN) {
      size.addNote(slot.pathLength + keys(doubt));
    }
    if (Kind.isContainer(kind)) {
      return refuse(doubt, cannotRead(slot, node));
    }
    String text = tape.text(node);
    boolean holdsText = slot.shape == Shape.STRING || slot.shape == Shape.JSON;
    if (kind == Kind.STRING && !holdsText && slot.caster().isPlaceholder(text)) {
      int nothing = tape.addScalar(Kind.NULL, "");
      tape.mark(nothing, Mark.UNSENT);
      return replace(doubt, nothing, Change.PLACEHOLDER);
    }
    return (slot.children.length > 0 || slot.shape == Shape.JSON)
        ? unpack(doubt)
        : cast(doubt, text);
  }

  private boolean cast(int doubt, String text) {
    Slot slot = doubts.slot(doubt);
    Literal literal =
        switch (tape.kind(doubts.node(doubt))) {
          case Kind.STRING -> Literal.STRING;
          case Kind.NUMBER -> Literal.NUMBER;
          default -> Literal.BOOLEAN;
        };
    ColumnType target = slot.isIntegral() ? ColumnType.Scalar.LONG : slot.place.type();
    Cast cast = slot.caster().cast(target, literal, text, form == Form.SEMICOLON_CELLS);
    if (!(cast instanceof Cast.Read read)) {
      return refuse(doubt, ((Cast.Unreadable) cast).message());
    }
    return replace(doubt, tape.addScalar(read.tapeKind(), read.text()), Change.CAST);
  }

  /** Reads the JSON that a string holds. */
  private boolean unpack(int doubt) {
    Slot slot = doubts.slot(doubt);
    int node = doubts.node(doubt);
    int value = NONE;
    try {
      value = tape.kind(node) == Kind.STRING ? reader.readString(node) : NONE;
    } catch (Rejection e) {
      if (e.reason() != Reason.MALFORMED) {
        throw e;
      }
    }
    if (value != NONE && scalars.fit(slot, value) == Fit.EXACT) {
      return replace(doubt, value, Change.CAST);
    }
    return slot.shape != Shape.JSON && refuse(doubt, cannotRead(slot, node));
  }

  private String cannotRead(Slot slot, int node) {
    return Kind.describe(tape.kind(node)) + " cannot be read as " + slot.describe();
  }

  private boolean replace(int doubt, int value, Change change) {
    Slot slot = doubts.slot(doubt);
    int node = doubts.node(doubt);
    int keys = keys(doubt);
    int sent = tape.copy(node);
    tape.replace(node, value);
    close(doubt);
    if (change != Change.CAST || form == Form.JSON) {
      changes.add(slot, node, sent, change.ordinal());
    }
    walk(slot, node, sent, keys);
    return true;
  }

  private boolean refuse(int doubt, String message) {
    drop(doubt, Change.UNCASTABLE, message);
    return false;
  }

  private void drop(int doubt, Change change, String message) {
    int node = doubts.node(doubt);
    close(doubt);
    tape.mark(node, Mark.DROPPED);
    changes.add(doubts.slot(doubt), node, doubts.sent(doubt), change.ordinal());
    if (losses.size() < MAX_MESSAGES) {
      losses.put(node, new Loss(change, message));
    }
  }

  private void doubt(Slot slot, int node, int sent, int keys, int state) {
    size.addNote(slot.pathLength + keys);
    doubts.add(slot, node, sent, (keys << STATE_BITS) | state);
  }

  private int keys(int doubt) {
    return doubts.tag(doubt) >>> STATE_BITS;
  }

  private int state(int doubt) {
    return doubts.tag(doubt) & ((1 << STATE_BITS) - 1);
  }

  private void close(int doubt) {
    mismatches -= state(doubt) == OPEN_MISMATCH ? 1 : 0;
    doubts.tag(doubt, CLOSED);
  }
}
