package io.sluice.errors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({"int, integer", "Bool, boolean", "strnig, string"})
  void theNearestNameIsSuggested(String written, String meant) {
    assertThat(Names.unknown("type", written, List.of("null", "string", "integer", "boolean")))
        .endsWith("did you mean '" + meant + "'?");
  }
}
