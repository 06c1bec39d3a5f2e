package io.sluice.columns;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns that a subject's revisions have given to its table, or to one struct of it. */
public final class History {
  public static final History NONE = new History(List.of());

  /** How a revision stands to the version being built, in rising order of its say over names. */
  public enum Standing {
    /** It entered the log after that version, which therefore owes its columns nothing. */
    LATER(0),
    BEFORE(1),
    SAME_VERSION(2);

    private final int say;

    Standing(int say) {
      this.say = say;
    }
  }

  /** One revision's columns. */
  public record Entry(List<Column> columns, Standing standing) {}

  /** A column as one revision had it; the greater {@code rank} has more say. */
  record Use(Column column, Standing standing, int rank) {}

  private final List<Entry> entries;
  private final Map<String, List<Use>> byName = new LinkedHashMap<>();
  private final Map<Optional<String>, List<Use>> byField = new HashMap<>();
  private final Map<String, List<String>> siblingNames = new HashMap<>();

  private int currentRank = -1;

  /** The entries are in log order. */
  public History(List<Entry> entries) {
    this.entries = entries;
    for (int i = 0; i < entries.size(); i++) {
      Standing standing = entries.get(i).standing();
      int rank = standing.say * entries.size() + i;
      currentRank = standing == Standing.SAME_VERSION ? rank : currentRank;
      for (Column column : entries.get(i).columns()) {
        Use use = new Use(column, standing, rank);
        byName
            .computeIfAbsent(ColumnNames.folded(column.name()), key -> new ArrayList<>())
            .add(use);
        byField
            .computeIfAbsent(Optional.ofNullable(column.field()), key -> new ArrayList<>())
            .add(use);
      }
    }
    for (String name : byName.keySet()) {
      String base = base(name);
      if (!base.equals(name)) {
        siblingNames.computeIfAbsent(base, key -> new ArrayList<>()).add(name);
      }
    }
  }

  /** The columns of this version's last revision, or else of the last before it. */
  List<Column> nearest() {
    return entries.stream()
        .reduce((a, b) -> a.standing().say > b.standing().say ? a : b)
        .map(Entry::columns)
        .orElse(List.of());
  }

  /** Each time that a revision had the column with this name, in any case. */
  List<Use> uses(String name) {
    return byName.getOrDefault(ColumnNames.folded(name), List.of());
  }

  List<Use> usesBy(@Nullable String field) {
    return byField.getOrDefault(Optional.ofNullable(field), List.of());
  }

  /** The field's columns in the last revision of the version being built, if it has any. */
  List<Column> current(@Nullable String field) {
    return usesBy(field).stream()
        .filter(use -> use.rank() == currentRank)
        .map(Use::column)
        .toList();
  }

  /** Where the field was last written. */
  Optional<Use> lastUse(@Nullable String field) {
    return usesBy(field).stream()
        .filter(use -> !use.column().older())
        .max(Comparator.comparingInt(Use::rank));
  }

  /**
   * The name of the column that this one is a sibling of, or else its own. A sibling is known by
   * the revision that made it, where its field also fills the other column.
   */
  String base(String name) {
    int end = name.lastIndexOf(ColumnNames.SIBLING);
    if (end <= 0) {
      return name;
    }
    Use made = uses(name).get(0);
    String base = name.substring(0, end);
    boolean beside =
        uses(base).stream()
            .anyMatch(
                use ->
                    use.rank() == made.rank()
                        && Objects.equals(use.column().field(), made.column().field()));
    String suffix = ColumnNames.SIBLING + ColumnTypes.kind(made.column().type());
    return beside && name.startsWith(suffix, end) ? base : name;
  }

  /** The column with this name and its siblings; empty if the table has no such column. */
  List<Column> family(String base) {
    List<Column> family = new ArrayList<>();
    if (!uses(base).isEmpty()) {
      family.add(uses(base).get(0).column());
    }
    for (String name : siblingNames.getOrDefault(ColumnNames.folded(base), List.of())) {
      family.add(uses(name).get(0).column());
    }
    return family;
  }

  /** The history of the struct in the column with this name. */
  History within(String name) {
    return new History(
        uses(name).stream()
            .map(use -> new Entry(ColumnTypes.members(use.column().type()), use.standing()))
            .toList());
  }
}
