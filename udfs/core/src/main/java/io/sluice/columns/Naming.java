package io.sluice.columns;

import io.sluice.columns.History.Standing;
import io.sluice.columns.History.Use;
import io.sluice.errors.Refusal;
import io.sluice.settings.CastSettings;
import io.sluice.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Gives the slots of one struct their columns. Names go first to those that choose one, then to
 * those that have had one, then to unaltered names, then in code-point order. No name that the
 * table has is ever given to another type.
 */
final class Naming {
  private static final String WHOLE_EVENT = "value";
  private static final Comparator<Slot> NEW_FIELD_ORDER =
      Comparator.comparing((Slot slot) -> !natural(slot).equals(fieldName(slot)))
          .thenComparing(slot -> fieldName(slot).codePoints().toArray(), Arrays::compare);

  private final List<Slot> slots;
  private final History history;
  private final Set<String> reserved;
  private final String prefix;
  private final List<String> newSiblings;
  private final Map<Slot, String> bases = new HashMap<>();
  private final Map<String, Slot> claims = new HashMap<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();

  private Naming(
      List<Slot> slots,
      History history,
      Set<String> reserved,
      String prefix,
      List<String> newSiblings) {
    this.slots = slots;
    this.history = history;
    this.reserved = reserved;
    this.prefix = prefix;
    this.newSiblings = newSiblings;
  }

  /** The table's columns. Adds a sentence to {@code newSiblings} for each that is a new sibling. */
  static List<Column> columns(Slot root, History history, List<String> newSiblings) {
    List<Slot> slots = root.form == Slot.Form.STRUCT ? root.children : List.of(root);
    return new Naming(slots, history, ColumnNames.RESERVED, "", newSiblings).columns();
  }

  private List<Column> columns() {
    slots.forEach(this::claimChosen);
    claimFormer();
    claimNew();
    List<Column> columns = new ArrayList<>();
    for (Slot slot : slots) {
      Slot innermost = slot.innermost();
      CastSettings casts = innermost.strong.over(innermost.weak).casts();
      String name = name(slot);
      List<Column> members =
          innermost.form == Slot.Form.STRUCT
              ? new Naming(
                      innermost.children,
                      history.within(name),
                      Set.of(),
                      prefix + name + ".",
                      newSiblings)
                  .columns()
              : List.of();
      for (Column older : older(slot, name)) {
        columns.add(new Column(older.name(), older.type(), slot.field, true, casts));
      }
      columns.add(new Column(name, slot.type(members), slot.field, false, casts));
    }
    return List.copyOf(columns);
  }

  private void claimChosen(Slot slot) {
    String chosen = slot.own.get(Setting.COLUMN);
    if (chosen == null) {
      return;
    }
    if (reserved.contains(ColumnNames.folded(chosen))) {
      throw new Refusal(
          "field %s: the column name '%s' is reserved: choose another"
              .formatted(slot.pointer, chosen));
    }
    Slot rival = claims.get(ColumnNames.folded(chosen));
    if (rival != null) {
      throw new Refusal(
          "fields %s and %s both choose the column '%s': give one of them another"
              .formatted(rival.pointer, slot.pointer, chosen));
    }
    claim(slot, chosen);
  }

  /** Of two fields that have had one column, the later to have it keeps it. */
  private void claimFormer() {
    Map<Slot, Use> lastUses = new LinkedHashMap<>();
    unnamed()
        .forEach(slot -> history.lastUse(slot.field).ifPresent(use -> lastUses.put(slot, use)));
    lastUses.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue().rank()))
        .forEachOrdered(
            entry -> {
              String name = entry.getValue().column().name();
              Stream.of(history.base(name), name)
                  .filter(base -> !claims.containsKey(ColumnNames.folded(base)))
                  .filter(base -> !claims.containsKey(ColumnNames.folded(name)))
                  .findFirst()
                  .ifPresent(base -> claim(entry.getKey(), base));
            });
  }

  /** No field gets a number until each that can has its plain name, which may end in one. */
  private void claimNew() {
    List<Slot> clashing = new ArrayList<>();
    for (Slot slot : unnamed().sorted(NEW_FIELD_ORDER).toList()) {
      if (isFree(natural(slot))) {
        claim(slot, natural(slot));
      } else {
        clashing.add(slot);
      }
    }
    clashing.forEach(slot -> claim(slot, free(natural(slot))));
  }

  private void claim(Slot slot, String base) {
    bases.put(slot, base);
    claims.put(ColumnNames.folded(base), slot);
    history
        .family(base)
        .forEach(column -> claims.putIfAbsent(ColumnNames.folded(column.name()), slot));
  }

  /** The column of the slot's family that has its type, or else a new sibling. */
  private String name(Slot slot) {
    String base = Objects.requireNonNull(bases.get(slot));
    Column first = history.column(base);
    if (first == null) {
      return base;
    }
    ColumnType type = slot.type(List.of());
    for (Column column : history.family(base)) {
      if (ColumnTypes.alike(column.type(), type) && holder(column, slot) == slot) {
        return column.name();
      }
    }
    String sibling = free(first.name() + ColumnNames.SIBLING + ColumnTypes.kind(type));
    claims.put(ColumnNames.folded(sibling), slot);
    newSiblings.add(
        "%s is now %s, so it goes to the new column %s; %s (%s) is still filled where a value casts exactly"
            .formatted(
                slot.pointer.isEmpty() ? "the event" : slot.pointer,
                ColumnTypes.describe(type),
                prefix + sibling,
                prefix + first.name(),
                ColumnTypes.describe(first.type())));
    return sibling;
  }

  /**
   * The other columns that the field has had, up to this version, each as it last was. A sibling
   * always has its base among them, whichever version made that.
   */
  private List<Column> older(Slot slot, String own) {
    List<Column> family = history.family(Objects.requireNonNull(bases.get(slot)));
    Stream<Use> ofFamily = family.stream().flatMap(column -> history.uses(column.name()).stream());
    Map<String, Column> older = new TreeMap<>();
    if (!family.isEmpty() && !family.get(0).name().equals(own)) {
      older.put(family.get(0).name(), family.get(0));
    }
    Stream.concat(ofFamily, history.usesBy(slot.field).stream())
        .filter(use -> use.standing() != Standing.LATER && !use.column().name().equals(own))
        .sorted(Comparator.comparingInt(Use::rank))
        .map(Use::column)
        .forEachOrdered(
            column -> {
              if (holder(column, slot) == slot) {
                older.put(column.name(), column);
              }
            });
    return List.copyOf(older.values());
  }

  /** The slot that fills a column of the table, which is {@code asking} if no other does. */
  private Slot holder(Column column, Slot asking) {
    return claims.computeIfAbsent(ColumnNames.folded(column.name()), name -> asking);
  }

  private Stream<Slot> unnamed() {
    return slots.stream().filter(slot -> !bases.containsKey(slot));
  }

  private boolean isFree(String name) {
    String folded = ColumnNames.folded(name);
    return !reserved.contains(folded)
        && !claims.containsKey(folded)
        && history.column(name) == null;
  }

  private String free(String name) {
    String candidate = name;
    while (!isFree(candidate)) {
      candidate = name + "_" + (1 + lastNumbers.merge(ColumnNames.folded(name), 1, Integer::sum));
    }
    return candidate;
  }

  private static String fieldName(Slot slot) {
    return Objects.requireNonNullElse(slot.field, WHOLE_EVENT);
  }

  private static String natural(Slot slot) {
    return ColumnNames.of(fieldName(slot));
  }
}
