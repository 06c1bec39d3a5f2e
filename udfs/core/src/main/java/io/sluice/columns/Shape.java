package io.sluice.columns;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all the subschemas that apply to one value say about it. Shapes are compared by identity.
 *
 * @param sure what every valid value is
 * @param hint what the schema implies, or says only under a condition; it counts where {@code sure}
 *     is not typed
 * @param values what an object's undeclared members are
 * @param patterned whether some members are declared by {@code patternProperties}
 * @param owners the schema objects that declared the fields, items and values
 */
record Shape(
    Domain sure,
    @Nullable Domain hint,
    Map<String, Part> fields,
    @Nullable Part values,
    boolean patterned,
    @Nullable Part items,
    boolean tuple,
    Settings settings,
    Set<JsonNode> owners) {
  static final Shape ANY = plain(Domain.ANY, null);
  static final Shape NOTHING = plain(Domain.NOTHING, null);
  static final Shape LIKELY_OBJECT = plain(Domain.ANY, Domain.OBJECTS);

  /** The values that the column is for. */
  Domain domain() {
    return sure.typed() || hint == null ? sure : hint.and(sure);
  }

  private static Shape plain(Domain sure, @Nullable Domain hint) {
    return new Shape(sure, hint, Map.of(), null, false, null, false, Settings.NONE, Set.of());
  }

  /** The declarations of a field, an item or a value, which are typed only if a column needs it. */
  sealed interface Part {
    /** One subschema, under a keyword of {@code owner}. */
    record Declared(JsonNode schema, JsonNode owner) implements Part {}

    /** Every one of the parts holds. */
    record All(List<Part> parts) implements Part {}

    /** One of the parts holds; if they are not {@code exhaustive}, perhaps none. */
    record Either(List<Part> parts, boolean exhaustive) implements Part {}
  }
}
