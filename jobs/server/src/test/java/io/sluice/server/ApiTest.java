package io.sluice.server;

import static io.sluice.server.Served.ID;
import static io.sluice.server.Served.NAME;
import static io.sluice.server.Served.TEXT_ID;
import static io.sluice.server.Served.eventually;
import static io.sluice.server.Served.json;
import static io.sluice.server.Served.versions;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.sluice.registry.store.Store;
import io.sluice.registry.store.ValidationIndex;
import io.sluice.server.Served.Answer;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
  @TempDir Path folder;
  private Served api;

  @BeforeEach
  void start() {
    api = new Served(Served.sqlite(folder));
  }

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void aJobReportsTheVersionAndItsNewColumns() {
    assertThat(api.publish("orders", ID).at("/version")).isEqualTo("1");

    Answer job = api.ended(api.post(versions("orders") + "?version=2.1", TEXT_ID));

    assertThat(job.at("/state")).isEqualTo("done");
    assertThat(job.at("/subject")).isEqualTo("orders");
    assertThat(job.at("/version")).isEqualTo("2.1");
    assertThat(job.json().get("columns"))
        .isEqualTo(
            json("[{'field': '/id', 'column': 'id__string', 'type': 'string', 'older': false}]"));
    assertThat(api.publish("orders", NAME).at("/version")).isEqualTo("2.2");
    assertThat(api.publish("orders", ID).json().get("changed").asBoolean()).isFalse();
    eventually(() -> api.published.size(), size -> size == 3);
  }

  @Test
  void subjectsMayHoldAnyCharacter() {
    for (String subject : List.of("com.acme/check out", "a+b%2Fc;d", "é?#\\", "x/../y//")) {
      assertThat(api.publish(subject, ID).at("/subject")).isEqualTo(subject);
      assertThat(api.get(versions(subject) + "/latest").at("/subject")).isEqualTo(subject);
    }
  }

  @Test
  void takesYamlAndADialect() {
    String path = versions("o") + "?dialect=draft-04";
    String schema = "type: number\nmaximum: 5\nexclusiveMaximum: true";

    api.ended(api.post(path, schema, "Content-Type", "application/yaml"));

    assertThat(api.get(versions("o") + "/1/validation").at("/schema/exclusiveMaximum"))
        .isEqualTo("5");
  }

  @Test
  void errorsSayWhatToDo() {
    api.publish("orders", ID);

    assertThat(api.ended(api.post(versions("orders") + "?version=1", NAME)).at("/error"))
        .contains("register this as version 2");
    assertThat(
            api.publish("o", "{'$ref': '" + folder.resolve("a.json").toUri() + "'}").at("/error"))
        .contains("cannot find");
    assertThat(api.publish("o", "[]").at("/state")).isEqualTo("failed");
    assertError(api.post(versions("o"), "{'type':"), 400, "line 1");
    assertError(api.post(versions("o") + "?version=one", ID), 400, "not a version");
    assertError(api.get(versions("ordres")), 404, "did you mean 'orders'");
    assertError(api.get(versions("orders") + "/7"), 404, "its latest 1");
    assertError(api.get("/api/subjects?limit=0"), 400, "from 1 to 1000");
    assertError(api.get("/api/subjects/%ff/versions"), 400, "UTF-8");
    assertError(api.get("/api/jobs/x"), 404, "no such job");
    assertError(api.get("/api/nothing"), 404, "/openapi.json");
    assertError(api.call("DELETE", "/api/subjects", ""), 405, "/openapi.json");
    assertError(api.post("/api/submissions", "{}"), 400, "not a submission");
    assertError(api.post("/api/submissions", "null"), 400, "not a submission");
  }

  @Test
  void bodiesAreLimitedWhetherOrNotTheySayTheirLength() {
    byte[] large = new byte[Served.LIMITS.schemaBytes() + 1];

    for (var body :
        List.of(
            BodyPublishers.ofByteArray(large),
            BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))) {
      assertError(api.send(api.request(versions("o")).POST(body)), 413, "2000 bytes");
    }
  }

  @Test
  void listsComeInPages() {
    List.of("c", "a", "b").forEach(subject -> api.publish(subject, ID));
    api.ended(api.post(versions("a") + "?version=10", NAME));
    api.ended(api.post(versions("a") + "?version=9", TEXT_ID));

    JsonNode first = api.get("/api/subjects?limit=2").json();
    JsonNode second = api.get("/api/subjects?limit=2&after=" + first.get("next").asText()).json();

    assertThat(first.findValuesAsText("subject")).containsExactly("a", "b");
    assertThat(second.findValuesAsText("subject")).containsExactly("c");
    assertThat(second.get("next").isNull()).isTrue();
    assertThat(api.get(versions("a") + "?after=1").json().findValuesAsText("version"))
        .containsExactly("9", "10");
  }

  @Test
  void aDependantsSchemaFollowsAndNeedsNoRegistry() {
    api.publish("base", ID);
    api.publish("user", "{'properties': {'to': {'$ref': 'sluice:base'}}}");
    api.publish("base", TEXT_ID);
    api.awaitRebuilds();

    Answer validation = api.get(versions("user") + "/1/validation");
    Schema offline =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(validation.json().get("schema"));

    assertThat(validation.at("/revision")).isEqualTo("2");
    assertThat(offline.validate(json("{'to': {'id': 'a'}}"))).isEmpty();
    assertThat(offline.validate(json("{'to': {'id': 1}}"))).isNotEmpty();
    assertThat(api.get(versions("user") + "/1").json().get("history")).hasSize(2);
    assertThat(api.get(versions("base") + "/2").json().get("dependants"))
        .isEqualTo(json("[{'subject': 'user', 'version': '1'}]"));
  }

  @Test
  void aDependantThatCannotBeBuiltIsReportedAndStillServed() {
    api.publish("base", "{'$defs': {'part': true}}");
    api.publish("user", "{'$ref': 'sluice:base#/$defs/part'}");
    api.publish("base", ID);
    api.awaitRebuilds();

    assertThat(api.get(versions("user") + "/1").at("/problem")).contains("#/$defs/part");
    assertThat(api.get(versions("user") + "/1/validation").at("/revision")).isEqualTo("1");
  }

  @Test
  void theTimerRestoresAnEmptiedIndex() {
    List.of("a", "b").forEach(subject -> api.publish(subject, ID));
    Answer before = api.get(versions("a") + "/1/validation");

    try (Store store = Store.open(Served.sqlite(folder))) {
      store.database().write(sql -> sql.update("DELETE FROM sluice_index"));
      eventually(
          () -> store.database().read(Map.<Integer, Integer>of(), ValidationIndex::revisions),
          index -> index.size() == 2);
    }

    assertThat(api.get(versions("a") + "/1/validation")).isEqualTo(before);
  }

  @Test
  void checksEventsAgainstTheRevisionInForce() {
    api.publish("o", ID);
    String check = versions("o") + "/1/check";

    assertThat(api.post(check, "{'id': '42'}").at("/outcome")).isEqualTo("cast");
    assertThat(api.post(check, "{'id': 'none yet'}").at("/reason")).isEqualTo("uncastable");
    assertThat(api.post(check, "{").at("/reason")).isEqualTo("malformed");
    assertThat(api.post(check, "").at("/reason")).isEqualTo("malformed");
    assertError(api.post(check, " ".repeat(1001)), 413, "over_limit");

    api.publish("o", "{'x-sluice': {'placeholders': ['none yet']}, " + ID.substring(1));
    assertThat(api.post(check, "{'id': 'none yet'}").at("/changes/0/reason"))
        .isEqualTo("placeholder");
  }

  @Test
  void theOpenApiDocumentHasExactlyTheCallsThatAreServed() {
    JsonNode document = api.get("/openapi.json").json();
    List<String> documented = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
      path.getValue()
          .fieldNames()
          .forEachRemaining(
              key -> documented.add(key.toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }
    documented.removeIf(call -> call.startsWith("PARAMETERS"));

    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            api.server.routes().stream().map(r -> r.method().name() + " " + r.path()).toList());
    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  private static void assertError(Answer answer, int status, String advice) {
    assertThat(answer.status()).as(answer.text()).isEqualTo(status);
    assertThat(answer.at("/error")).contains(advice);
  }
}
