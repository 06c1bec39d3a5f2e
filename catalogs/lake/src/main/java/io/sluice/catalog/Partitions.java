package io.sluice.catalog;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.transforms.Transforms;
import org.jspecify.annotations.Nullable;

/** One of a table's partition specs, and the same fields in the order that a destination has. */
public record Partitions(PartitionSpec spec, List<PartitionTerm> terms) {

  /** The table's default spec if it has just these fields, else an earlier one that has. */
  static Optional<Partitions> find(Table table, List<PartitionTerm> terms) {
    if (matches(table.spec(), terms)) {
      return Optional.of(new Partitions(table.spec(), terms));
    }
    return table.specs().values().stream()
        .filter(spec -> matches(spec, terms))
        .findFirst()
        .map(spec -> new Partitions(spec, terms));
  }

  /** The spec of a new table: the terms before the first with a transform. */
  static PartitionSpec initial(Schema schema, List<PartitionTerm> terms) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    terms.stream()
        .takeWhile(term -> term.transform().equals("identity"))
        .forEach(term -> spec.identity(term.column()));
    return spec.build();
  }

  /** Makes these the fields of the table's default spec. Files already written keep theirs. */
  static void evolve(Table table, List<PartitionTerm> terms) {
    if (matches(table.spec(), terms)) {
      return;
    }
    UpdatePartitionSpec update = table.updateSpec();
    Set<PartitionTerm> kept = new HashSet<>();
    for (PartitionField field : table.spec().fields()) {
      PartitionTerm term = term(table.spec(), field);
      if (terms.contains(term)) {
        kept.add(term);
      } else {
        update.removeField(field.name());
      }
    }
    for (PartitionTerm term : terms) {
      if (!kept.contains(term)) {
        update.addField(
            name(table.schema(), term),
            Expressions.transform(term.column(), Transforms.fromString(term.transform())));
      }
    }
    update.commit();
  }

  /** The partition that has one value for each term. */
  public StructLike partition(List<@Nullable Object> values) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < terms.size(); i++) {
      partition.set(i, values.get(terms.indexOf(term(spec, spec.fields().get(i)))));
    }
    return partition;
  }

  private static boolean matches(PartitionSpec spec, List<PartitionTerm> terms) {
    return spec.fields().size() == terms.size()
        && spec.fields().stream().allMatch(field -> terms.contains(term(spec, field)));
  }

  private static PartitionTerm term(PartitionSpec spec, PartitionField field) {
    String column = spec.schema().findColumnName(field.sourceId());
    return new PartitionTerm(column == null ? "" : column, field.transform().toString());
  }

  /** Such as {@code ts_day}, unless a column has that name. */
  private static String name(Schema schema, PartitionTerm term) {
    if (term.transform().equals("identity")) {
      return term.column();
    }
    String name = term.column() + "_" + term.transform().replace('[', '_').replace("]", "");
    while (schema.findField(name) != null) {
      name += "_";
    }
    return name;
  }
}
