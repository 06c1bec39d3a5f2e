package io.sluice.columns;

import io.sluice.settings.CastSettings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a struct, and the field that fills it.
 *
 * @param field the key in the enclosing JSON object; null for {@code value}, which takes the whole
 *     event, and for Sluice's own columns
 * @param older whether an earlier version made this column for a field that now has another type.
 *     It is filled only where the value casts exactly, and the field's own column stands beside it.
 * @param casts the settings in force for the field, and for its elements if it is a list or map
 */
public record Column(
    String name, ColumnType type, @Nullable String field, boolean older, CastSettings casts)
    implements Serializable {

  /** A column that no field of an event fills. */
  public static Column system(String name, ColumnType type) {
    return new Column(name, type, null, false, CastSettings.NONE);
  }
}
