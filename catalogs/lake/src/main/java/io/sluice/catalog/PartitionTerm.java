package io.sluice.catalog;

import io.sluice.columns.ColumnType;
import io.sluice.rows.Destination;
import io.sluice.settings.PartitionField;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;

/**
 * One field that a table is partitioned by.
 *
 * @param column the column's name, after those of its structs and a dot each
 * @param transform as Iceberg spells it, such as {@code identity} or {@code bucket[16]}
 */
public record PartitionTerm(String column, String transform) {
  public static List<PartitionTerm> of(Destination destination) {
    return destination.partitionBy().stream().map(PartitionTerm::parse).distinct().toList();
  }

  private static PartitionTerm parse(String text) {
    PartitionField field = PartitionField.parse(text);
    return new PartitionTerm(
        field.source(), field.transform() + (field.width() == 0 ? "" : "[" + field.width() + "]"));
  }

  /** Gives the partition value of a column's value; both are in Iceberg's internal form. */
  @SuppressWarnings("unchecked") // Binding checks that the transform takes the type.
  public UnaryOperator<Object> bind(ColumnType type) {
    return ((Transform<Object, Object>) Transforms.fromString(transform))
            .bind(TableSchemas.scalar(type))
        ::apply;
  }
}
