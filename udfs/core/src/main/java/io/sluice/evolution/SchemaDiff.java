package io.sluice.evolution;

import io.sluice.schema.FlatSchema;
import io.sluice.settings.Compatibility;
import java.util.Comparator;
import java.util.List;

/**
 * What changes from one schema to another, in the order of the fields' pointers.
 *
 * <p>A field that a schema neither declares nor constrains is taken to be absent from its events,
 * so declaring an optional field breaks nobody. {@code oneOf} is compared as {@code anyOf} is. A
 * changed rule whose effect cannot be ordered, such as a pattern, breaks both ways.
 */
public record SchemaDiff(List<Change> changes) {

  /** Compares the schemas of two revisions. */
  public static SchemaDiff of(String earlier, String later) {
    if (earlier.equals(later)) {
      return new SchemaDiff(List.of());
    }
    Conjunction before = Conjunction.of(FlatSchema.parse(earlier));
    Conjunction after = Conjunction.of(FlatSchema.parse(later));
    List<Change> changes = new Comparison(new Trials()).ofValues(before, after);
    return new SchemaDiff(changes.stream().sorted(Comparator.comparing(Change::pointer)).toList());
  }

  /** The changes that a compatibility level forbids. */
  public List<Change> breaches(Compatibility compatibility) {
    return changes.stream().filter(change -> change.breaches(compatibility)).toList();
  }
}
