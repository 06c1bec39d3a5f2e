package io.sluice.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.registry.Registration;
import io.sluice.registry.Registry;
import io.sluice.registry.Submission;
import io.sluice.settings.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorporaRegistrationTest {
  @ParameterizedTest
  @ValueSource(strings = {"iglu", "github", "wikimedia", "osdu", "json-schema-suite"})
  void everySchemaRegistersOnce(String corpus, @TempDir Path lake) {
    Path file =
        Path.of(System.getProperty("sluice.root"), "../shared/corpora", corpus, "sluice.yaml");
    assumeTrue(Files.exists(file));
    Submission submission = PipelineFile.load(file).submission();
    Map<String, String> settings = Map.of("url", "jdbc:sqlite:" + lake.resolve("registry.db"));

    Registration first;
    try (Registry registry = Registry.open(settings, Limits.DEFAULT)) {
      first = registry.register(submission);
    }

    assertThat(first.added())
        .isNotEmpty()
        .hasSize((int) submission.documents().stream().filter(d -> d.subject() != null).count());
    try (Registry registry = Registry.open(settings, Limits.DEFAULT)) {
      assertThat(registry.register(submission).all().equals(first.all())).isTrue();
      assertThat(registry.contents().generation()).isEqualTo(1);
    }
  }
}
