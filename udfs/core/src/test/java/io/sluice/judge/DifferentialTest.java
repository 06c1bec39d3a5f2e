package io.sluice.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the compiled plan to networknt, on the schema as it was written. */
class DifferentialTest {
  private static final Set<String> COLUMN_LIMITS = Set.of("precision", "unrepresentable");
  private static final SchemaRegistry ORACLE =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  /** A column's own limits say nothing about validity. */
  static boolean validAsSent(JsonNode verdict) {
    return !verdict.has("reason")
        && COLUMN_LIMITS.containsAll(verdict.get("changes").findValuesAsText("reason"))
        && COLUMN_LIMITS.containsAll(verdict.get("violations").findValuesAsText("keyword"));
  }

  @Test
  void anEventIsLeftAsSentExactlyWhenItIsValid() {
    int schemas = Integer.getInteger("sluice.schemas", 1500);
    int valid = 0;
    for (int seed = 0; seed < schemas; seed++) {
      RandomSchemas random = new RandomSchemas(new Random(seed * 7919L));
      String schema = random.schema(3);
      Court court = Court.of(schema);
      Schema oracle = ORACLE.getSchema(Court.json(schema));
      for (int i = 0; i < 30; i++) {
        String event = random.value(3);
        boolean expected = oracle.validate(Court.json(event)).isEmpty();
        JsonNode verdict = court.judge(event);
        assertThat(validAsSent(verdict))
            .as(() -> schema + " on " + event + " gave " + verdict)
            .isEqualTo(expected);
        valid += expected ? 1 : 0;
      }
    }
    assertThat(valid).isBetween(schemas * 6, schemas * 24);
  }
}
