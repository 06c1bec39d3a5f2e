package io.sluice.server;

import static io.sluice.server.Served.ID;
import static io.sluice.server.Served.NAME;
import static io.sluice.server.Served.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Refusal;
import io.sluice.registry.Registration;
import io.sluice.registry.Registry;
import io.sluice.registry.Submission;
import io.sluice.registry.Unavailable;
import io.sluice.revision.RevisionLog;
import io.sluice.schema.Dialect;
import io.sluice.schema.SchemaDocument;
import io.sluice.server.http.Listener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteRegistryTest {
  @TempDir Path folder;

  private static Submission shop(String target) {
    return new Submission(
        "shop",
        List.of(
            new SchemaDocument("é.json", "é", null, json("{'$ref': 't.json'}"), Dialect.DRAFT_7),
            new SchemaDocument("t.json", null, null, json(target), Dialect.DRAFT_7)),
        json("{'on_violation': 'sideline'}"),
        Map.of());
  }

  private static Registration register(Served api, String token, Submission submission) {
    Map<String, String> settings = Map.of("url", api.server.url() + "/", "token", token);
    try (Registry registry = Registry.open(settings, Served.LIMITS)) {
      return registry.register(submission);
    }
  }

  @Test
  void aPipelineRegistersByUrlAndNeedsOnlyToReadWhenNothingIsNew() throws IOException {
    try (Served api = new Served(Served.sqlite(folder), AccessTest.guarded(folder));
        Registry direct = Registry.open(Served.sqlite(folder), Served.LIMITS)) {
      Registration first = register(api, AccessTest.OPERATOR, shop(ID));
      assertThat(first.added()).hasSize(1).isEqualTo(direct.all());
      assertThat(first.notices()).singleElement().asString().contains("t.json");

      assertThat(register(api, AccessTest.READER, shop(ID)))
          .isEqualTo(new Registration(List.of(), first.all(), first.notices()));
      assertThatThrownBy(() -> register(api, AccessTest.READER, shop(NAME)))
          .isInstanceOf(Refusal.class)
          .hasMessageContainingAll("scope operate", "registry.token")
          .hasMessageNotContaining(AccessTest.READER);
      assertThat(register(api, AccessTest.OPERATOR, shop(NAME)).added())
          .isEqualTo(direct.all().subList(1, 2));
    }
  }

  @Test
  void aLogByUrlOutlivesItsServer() {
    Served first = new Served(Served.sqlite(folder));
    first.publish("o", ID);
    int port = URI.create(first.server.url()).getPort();
    try (RevisionLog log = Registry.log(Map.of("url", first.server.url()))) {
      assertThat(log.after(0)).hasSize(1);

      first.close();
      assertThatThrownBy(() -> log.after(1)).isInstanceOf(Unavailable.class);

      Listener again = new Listener(InetAddress.getLoopbackAddress(), port, null, null, Set.of());
      try (Served second = new Served(Served.sqlite(folder), again)) {
        second.publish("o", NAME);
        assertThat(log.after(1)).hasSize(1);
      }
    }
  }
}
