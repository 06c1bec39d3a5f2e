package io.sluice.columns;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that fields have as columns, before clashes are settled. */
public final class ColumnNames {
  /** Between a column's name and the kind of its sibling. */
  static final String SIBLING = "__";

  /** Taken at the top of each table: by Sluice, by its view, and by Iceberg's metadata columns. */
  static final Set<String> RESERVED =
      Stream.concat(
              SystemColumns.ALL.stream().map(Column::name),
              Stream.of(
                  "_unconverted",
                  "_file",
                  "_pos",
                  "_partition",
                  "_spec_id",
                  "_deleted",
                  "_row_id",
                  "_last_updated_sequence_number",
                  "_change_type",
                  "_change_ordinal",
                  "_commit_snapshot_id"))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern OTHERS = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}_]+");

  private ColumnNames() {}

  public static String of(String field) {
    if (!field.isEmpty() && !OTHERS.matcher(field).find()) {
      return field;
    }
    String sign = field.startsWith("+") ? "plus" : field.startsWith("-") ? "minus" : "";
    String name =
        Stream.concat(Stream.of(sign), OTHERS.splitAsStream(field))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("_"));
    return name.isEmpty() ? "field" : name;
  }

  /** Names that are equal in this form clash. */
  static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
