package io.sluice.columns;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place in an event that needs a column: a field, an element or the root. It has no name yet. */
final class Slot {
  /** What the slot's children are. */
  enum Form {
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  final @Nullable Slot parent;

  /** Null for the root and for an element. */
  final @Nullable String field;

  final String pointer;
  final int depth;
  final Shape shape;

  /** The schema objects that declared this slot. */
  final Set<JsonNode> owners;

  /** What the schema and the pipeline say about this slot alone. */
  final Settings own;

  /** What the schema and the pipeline's defaults say about this slot and those around it. */
  final Settings weak;

  /** What the subject's block says about this slot and those around it. */
  final Settings strong;

  final List<Slot> children = new ArrayList<>(0);
  Form form = Form.LEAF;
  ColumnType leaf = Scalar.JSON;

  /** The root. */
  Slot(Shape shape, Settings defaults, Settings subject) {
    this.parent = null;
    this.field = null;
    this.pointer = "";
    this.depth = 0;
    this.shape = shape;
    this.owners = Set.of();
    this.own = shape.settings();
    this.weak = own.over(defaults);
    this.strong = subject;
  }

  Slot(
      Slot parent,
      @Nullable String field,
      String pointer,
      Shape shape,
      Set<JsonNode> owners,
      Settings fromPipeline) {
    this.parent = parent;
    this.field = field;
    this.pointer = pointer;
    this.depth = parent.depth + 1;
    this.shape = shape;
    this.owners = owners;
    this.own = fromPipeline.over(shape.settings());
    this.weak = shape.settings().over(parent.weak);
    this.strong = fromPipeline.over(parent.strong);
  }

  /** This slot, or for a list or map its innermost element. */
  Slot innermost() {
    return form == Form.LIST || form == Form.MAP ? children.get(0).innermost() : this;
  }

  /** The slot's type, if its innermost struct has these members. */
  ColumnType type(List<Column> members) {
    return switch (form) {
      case LEAF -> leaf;
      case STRUCT -> new Struct(members);
      case LIST -> new ListOf(children.get(0).type(members));
      case MAP -> new MapOf(children.get(0).type(members));
    };
  }

  /** Whether the slot's schema includes one that the way here has already gone through. */
  boolean recurs() {
    for (Slot at = this; at != null; at = at.parent) {
      if (at.owners.stream().anyMatch(shape.owners()::contains)) {
        return true;
      }
    }
    return false;
  }
}
