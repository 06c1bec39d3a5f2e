package io.sluice.registry;

import static io.sluice.registry.Schemas.ID;
import static io.sluice.registry.Schemas.referring;
import static io.sluice.registry.Schemas.shop;
import static io.sluice.registry.Schemas.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import io.sluice.revision.RevisionLog;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteRegistryTest extends RegistryContract {
  @TempDir Path folder;

  private Path lake() {
    return folder.resolve("a lake? 100% #1");
  }

  @Override
  Map<String, String> emptyDatabase() {
    return Map.of("url", "jdbc:sqlite:" + lake().resolve("registry.db"));
  }

  @Test
  void createsNothingUntilThereIsSomethingToStore() {
    try (RevisionLog log = Registry.log(settings)) {
      assertThatThrownBy(() -> added(version("o", "1", referring("no.json"))))
          .isInstanceOf(Refusal.class);
      assertThat(Registry.preview(settings, shop(version("o", "1", ID)), Limits.DEFAULT).all())
          .hasSize(1);
      assertThat(added()).isEmpty();
      assertThat(log.after(0)).isEmpty();
      assertThat(lake()).doesNotExist();

      added(version("o", "1", ID));
      assertThat(lake().resolve("registry.db")).exists();
      assertThat(log.after(0)).hasSize(1);
    }
  }

  @Test
  void aFileThatIsNoDatabaseIsNamed() throws IOException {
    Files.writeString(Files.createDirectory(lake()).resolve("registry.db"), "text ".repeat(100));

    assertThatThrownBy(this::generation)
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("registry.db", "not a database");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:sqlite::memory:",
        "jdbc:mysql://127.0.0.1/db?password=hunter2",
        "jdbc:postgresql://me:hunter2@127.0.0.1/db",
        "jdbc:postgresql://127.0.0.1:port/db?password=hunter2",
        "http://me:hunter2@127.0.0.1",
        "http://127.0.0.1/a b?token=hunter2"
      })
  void refusesAUrlWithoutQuotingIt(String url) {
    assertThatThrownBy(() -> Registry.log(Map.of("url", url)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("registry.url")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
