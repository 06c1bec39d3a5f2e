package io.sluice.registry;

import static io.sluice.registry.Schemas.ID;
import static io.sluice.registry.Schemas.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.revision.RevisionLog;
import io.sluice.testing.PostgresServer;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
class PostgresRegistryTest extends RegistryContract {
  private static PostgresServer postgres;

  @BeforeAll
  static void start() throws Exception {
    postgres = PostgresServer.start();
  }

  @AfterAll
  static void stop() throws Exception {
    postgres.close();
  }

  @Override
  Map<String, String> emptyDatabase() throws Exception {
    return postgres.newRegistry();
  }

  @Test
  void takesCredentialsFromTheUrlAndNeverRepeatsThem() {
    String url = settings.get("url") + "?user=" + PostgresServer.USER + "&password=";

    settings = Map.of("url", url + PostgresServer.PASSWORD);
    assertThat(added(version("o", "1", ID))).hasSize(1);

    settings = Map.of("url", url + "hunter2");
    assertThatThrownBy(this::generation)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aLogWorksAgainAfterAnOutage() throws Exception {
    added(version("o", "1", ID));
    try (RevisionLog log = Registry.log(settings)) {
      assertThat(log.after(0)).hasSize(1);

      postgres.stop();
      try {
        assertThatThrownBy(() -> log.after(0)).isInstanceOf(Unavailable.class);
      } finally {
        postgres.resume();
      }
      assertThat(log.after(0)).hasSize(1);
    }
  }
}
