package io.sluice.columns;

import io.sluice.columns.Domain.Kind;
import io.sluice.columns.Shape.Part;
import io.sluice.columns.Slot.Form;
import io.sluice.errors.Refusal;
import io.sluice.schema.Pointers;
import io.sluice.settings.Setting;
import io.sluice.settings.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each slot of a schema its type. Objects are opened into structs from the top down for as
 * long as the leaves fit, so the work does not grow with what lies deeper.
 */
final class Typing {
  private static final int MAX_LEAVES = 1000;
  private static final int MAX_ROOT_FIELDS = 10_000;
  private static final int MAX_DEPTH = 32;

  private final Shapes shapes;
  private final Map<String, Settings> fieldSettings;
  private final Set<String> structsBefore = new HashSet<>();
  private final Deque<Slot> openFirst = new ArrayDeque<>();
  private final Deque<Slot> openNext = new ArrayDeque<>();

  /** The structs among {@code before} are opened first, so that they stay structs if they can. */
  Typing(Shapes shapes, Map<String, Settings> fieldSettings, List<Column> before) {
    this.shapes = shapes;
    this.fieldSettings = fieldSettings;
    for (Column column : before) {
      remember(column, "");
    }
  }

  Slot root(Settings defaults, Settings subject) {
    Slot root = new Slot(shapes.root(), defaults, subject);
    type(root);
    int leaves = 1;
    for (Slot next = poll(); next != null; next = poll()) {
      int more = next.shape.fields().size() - 1;
      if (more == 0 || leaves + more <= (next == root ? MAX_ROOT_FIELDS : MAX_LEAVES)) {
        leaves += more;
        next.form = Form.STRUCT;
        for (var field : next.shape.fields().entrySet()) {
          addChild(next, field.getKey(), field.getValue());
        }
      }
    }
    return root;
  }

  private @Nullable Slot poll() {
    return openFirst.isEmpty() ? openNext.poll() : openFirst.poll();
  }

  private void type(Slot slot) {
    Shape shape = slot.shape;
    Domain domain = shape.domain();
    ColumnType chosen = slot.own.get(Setting.COLUMN_TYPE);
    if (chosen != null) {
      if (!domain.suits(chosen)) {
        throw new Refusal(
            "field %s: column_type %s cannot hold the values that the schema allows: change the field's type, or choose json"
                .formatted(
                    slot.pointer.isEmpty() ? "/" : slot.pointer, ColumnTypes.describe(chosen)));
      }
      slot.leaf = chosen;
    } else if (!domain.is(Kind.OBJECT) && !domain.is(Kind.ARRAY)) {
      slot.leaf = domain.scalar();
    } else if (slot.depth < MAX_DEPTH && !slot.recurs()) {
      container(slot, shape, domain);
    }
  }

  private void container(Slot slot, Shape shape, Domain domain) {
    if (domain.is(Kind.ARRAY)) {
      if (!shape.tuple()) {
        slot.form = Form.LIST;
        addChild(slot, null, shape.items());
      }
    } else if (!shape.fields().isEmpty()) {
      (structsBefore.contains(slot.pointer) ? openFirst : openNext).add(slot);
    } else if (shape.values() != null && !shape.patterned()) {
      Domain values = shapes.of(shape.values()).domain();
      if (values.typed() && !values.kinds().isEmpty()) {
        slot.form = Form.MAP;
        addChild(slot, null, shape.values());
      }
    }
  }

  private void addChild(Slot parent, @Nullable String field, @Nullable Part part) {
    String pointer = Pointers.append(parent.pointer, field == null ? Pointers.EACH : field);
    shapes.spend(1 + pointer.length() / 64);
    Slot child =
        new Slot(
            parent,
            field,
            pointer,
            part == null ? Shape.ANY : shapes.of(part),
            part == null ? Set.of() : shapes.owners(part),
            fieldSettings.getOrDefault(pointer, Settings.NONE));
    parent.children.add(child);
    type(child);
  }

  private void remember(Column column, String parent) {
    if (column.older() || ColumnTypes.members(column.type()).isEmpty()) {
      return;
    }
    String pointer = Fields.innermostPointer(column, parent);
    structsBefore.add(pointer);
    for (Column member : ColumnTypes.members(column.type())) {
      remember(member, pointer);
    }
  }
}
