package io.sluice.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  /** The column that a slot writes, and the older ones that it also fills. */
  private record Assignment(String name, List<Column> older) {}

  /** A field that has had no column. */
  private record Newcomer(Slot slot, String field, String name, boolean altered) {}

  private final List<Slot> slots;
  private final History history;
  private final Set<String> reserved;
  private final String prefix;
  private final List<String> newSiblings;

  /** For each slot, the name of its column before any sibling's suffix. */
  private final Map<Slot, String> bases = new LinkedHashMap<>();

  private final Map<Slot, Assignment> unchanged = new HashMap<>();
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
    slots.forEach(this::keepIfUnchanged);
    bases.forEach(this::claimFamily);
    claimFormer();
    claimNew();
    List<Column> columns = new ArrayList<>();
    for (Slot slot : slots) {
      Assignment assignment =
          Objects.requireNonNullElseGet(unchanged.get(slot), () -> assign(slot));
      String name = assignment.name();
      Slot innermost = slot.innermost();
      CastSettings casts = innermost.strong.over(innermost.weak).casts();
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
      for (Column older : assignment.older()) {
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
    if (!claim(slot, chosen)) {
      Slot rival = Objects.requireNonNull(claims.get(ColumnNames.folded(chosen)));
      throw new Refusal(
          "fields %s and %s both choose the column '%s': give one of them another"
              .formatted(rival.pointer, slot.pointer, chosen));
    }
    bases.put(slot, chosen);
  }

  /** A field that is as this version last had it keeps its columns, whatever has come since. */
  private void keepIfUnchanged(Slot slot) {
    List<Column> current = history.current(slot.field);
    Column own = current.stream().filter(column -> !column.older()).findAny().orElse(null);
    if (own == null) {
      return;
    }
    String chosen = bases.getOrDefault(slot, own.name());
    if (Stream.of(own.name(), history.base(own.name())).anyMatch(chosen::equalsIgnoreCase)
        && ColumnTypes.alike(own.type(), slot.type(List.of()))
        && current.stream().allMatch(column -> isOpenTo(slot, column.name()))) {
      current.forEach(column -> claim(slot, column.name()));
      bases.put(slot, chosen);
      unchanged.put(
          slot, new Assignment(own.name(), current.stream().filter(Column::older).toList()));
    }
  }

  /** Of two fields that have had one column, the later to have it keeps it. */
  private void claimFormer() {
    List<Map.Entry<Slot, Use>> lastUses = new ArrayList<>();
    unnamed()
        .forEach(
            slot ->
                history.lastUse(slot.field).ifPresent(use -> lastUses.add(Map.entry(slot, use))));
    lastUses.sort(Comparator.comparingInt(entry -> -entry.getValue().rank()));
    for (Map.Entry<Slot, Use> entry : lastUses) {
      Slot slot = entry.getKey();
      String name = entry.getValue().column().name();
      if (isOpenTo(slot, name)) {
        name(slot, isOpenTo(slot, history.base(name)) ? history.base(name) : name);
      }
    }
  }

  /** No field gets a number until each that can has its plain name, which may end in one. */
  private void claimNew() {
    List<Newcomer> clashing = new ArrayList<>();
    Comparator<Newcomer> order =
        Comparator.comparing(Newcomer::altered).thenComparing(Newcomer::field, Naming::byCodePoint);
    for (Newcomer next : unnamed().map(Naming::newcomer).sorted(order).toList()) {
      if (isFree(next.name())) {
        name(next.slot(), next.name());
      } else {
        clashing.add(next);
      }
    }
    clashing.forEach(next -> name(next.slot(), free(next.name())));
  }

  private void name(Slot slot, String base) {
    bases.put(slot, base);
    claimFamily(slot, base);
  }

  private void claimFamily(Slot slot, String base) {
    claim(slot, base);
    history.family(base).forEach(column -> claim(slot, column.name()));
  }

  /** The column of the slot's family that has its type, or else a new sibling. */
  private Assignment assign(Slot slot) {
    String base = Objects.requireNonNull(bases.get(slot));
    List<Column> family = history.family(base);
    ColumnType type = slot.type(List.of());
    String name =
        family.stream()
            .filter(
                column -> ColumnTypes.alike(column.type(), type) && isOpenTo(slot, column.name()))
            .map(Column::name)
            .findFirst()
            .orElseGet(() -> family.isEmpty() ? base : newSibling(slot, type, family.get(0)));
    return new Assignment(name, older(slot, name, family));
  }

  private String newSibling(Slot slot, ColumnType type, Column base) {
    String sibling = free(base.name() + ColumnNames.SIBLING + ColumnTypes.kind(type));
    claim(slot, sibling);
    newSiblings.add(
        "%s is now %s, so it goes to the new column %s; %s (%s) is still filled where a value casts exactly"
            .formatted(
                slot.pointer.isEmpty() ? "the event" : slot.pointer,
                ColumnTypes.describe(type),
                prefix + sibling,
                prefix + base.name(),
                ColumnTypes.describe(base.type())));
    return sibling;
  }

  /**
   * The other columns that the field has had, up to this version, each as it last was. A sibling
   * always has its base among them, whichever version made that.
   */
  private List<Column> older(Slot slot, String own, List<Column> family) {
    List<Use> uses = new ArrayList<>(history.usesBy(slot.field));
    family.forEach(column -> uses.addAll(history.uses(column.name())));
    uses.removeIf(use -> use.standing() == Standing.LATER);
    uses.sort(Comparator.comparingInt(Use::rank));
    Map<String, Column> older = new TreeMap<>();
    for (Column column :
        Stream.concat(family.stream().limit(1), uses.stream().map(Use::column)).toList()) {
      if (!column.name().equals(own) && claim(slot, column.name())) {
        older.put(column.name(), column);
      }
    }
    return List.copyOf(older.values());
  }

  /** Returns false if another slot has the name. */
  private boolean claim(Slot slot, String name) {
    return claims.computeIfAbsent(ColumnNames.folded(name), key -> slot) == slot;
  }

  private boolean isOpenTo(Slot slot, String name) {
    return claims.getOrDefault(ColumnNames.folded(name), slot) == slot;
  }

  private Stream<Slot> unnamed() {
    return slots.stream().filter(slot -> !bases.containsKey(slot));
  }

  private boolean isFree(String name) {
    String folded = ColumnNames.folded(name);
    return !reserved.contains(folded)
        && !claims.containsKey(folded)
        && history.uses(name).isEmpty();
  }

  private String free(String name) {
    String candidate = name;
    while (!isFree(candidate)) {
      candidate = name + "_" + (1 + lastNumbers.merge(ColumnNames.folded(name), 1, Integer::sum));
    }
    return candidate;
  }

  private static Newcomer newcomer(Slot slot) {
    String field = Objects.requireNonNullElse(slot.field, WHOLE_EVENT);
    String name = ColumnNames.of(field);
    return new Newcomer(slot, field, name, !name.equals(field));
  }

  /** UTF-8 sorts as code points do, and Java's strings do not. */
  private static int byCodePoint(String a, String b) {
    return Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));
  }
}
