package io.sluice.server;

import static io.sluice.server.Served.ID;
import static io.sluice.server.Served.NAME;
import static io.sluice.server.Served.TEXT_ID;
import static io.sluice.server.Served.json;
import static io.sluice.server.Served.versions;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.registry.Registry;
import io.sluice.registry.Submission;
import io.sluice.server.Served.Answer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfluentApiTest {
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

  static ObjectNode request(String schema) {
    return ((ObjectNode) json("{'schemaType': 'JSON'}")).put("schema", json(schema).toString());
  }

  private Answer register(String subject, String schema) {
    return send("/subjects/" + subject + "/versions?normalize=False", schema);
  }

  private Answer send(String path, String schema) {
    return api.post(path, request(schema).toString());
  }

  private Answer delete(String path) {
    return api.call("DELETE", path, "");
  }

  private Answer level(String path, String level) {
    return api.call("PUT", path, "{'compatibility': '" + level + "'}");
  }

  @Test
  void anIdNamesOneSubjectAndVersion() {
    assertThat(register("a", ID).at("/id")).isEqualTo("1");
    assertThat(register("b", ID).at("/id")).isEqualTo("2");
    assertThat(register("a", NAME).at("/id")).isEqualTo("3");
    assertThat(register("a", ID).at("/id")).isEqualTo("1");

    assertThat(api.get("/subjects?limit=-1").json()).isEqualTo(json("['a', 'b']"));
    assertThat(api.get("/subjects?offset=1&limit=1").json()).isEqualTo(json("['b']"));
    assertThat(api.get("/subjects/a/versions").json()).isEqualTo(json("[1, 2]"));
    assertThat(api.get("/schemas/ids/3").json()).isEqualTo(request(NAME));
    assertThat(api.get("/schemas/ids/3/versions").json())
        .isEqualTo(json("[{'subject': 'a', 'version': 2}]"));
    assertThat(api.get("/subjects/a/versions/latest/schema").json()).isEqualTo(json(NAME));
    assertThat(api.get("/schemas?latestOnly=true").json().findValuesAsText("id"))
        .containsExactly("3", "2");
    assertThat(send("/subjects/a", NAME).at("/version")).isEqualTo("2");
  }

  @Test
  void versionNumbersCountRegistrationsWhateverTheLabels() {
    api.ended(api.post(versions("a") + "?version=5.0", ID));
    api.ended(api.post(versions("a") + "?version=1.0", NAME));

    assertThat(api.get("/subjects/a/versions/2/schema").json()).isEqualTo(json(NAME));
    assertThat(register("a", TEXT_ID).at("/version")).isEqualTo("3");
    assertThat(api.get(versions("a") + "/latest").at("/version")).isEqualTo("5.1");
  }

  @Test
  void theDefaultDialectIsDraft7() {
    register("a", "{'items': [{'type': 'integer'}]}");

    assertThat(api.get(versions("a") + "/1/validation").at("/schema/prefixItems/0/type"))
        .isEqualTo("integer");
  }

  @Test
  void referencesPinAVersionAndKeepItFromDeletion() {
    register("an%20address", "{'definitions': {'zip': {'type': 'integer'}}}");
    ObjectNode user =
        request(
            "{'$id': 'https://example.com/user', 'properties': {'zip': {'$ref': 'address#/definitions/zip'}}}");
    user.set(
        "references",
        json("[{'name': 'https://example.com/address', 'subject': 'an address', 'version': 1}]"));

    assertThat(api.post("/subjects/user/versions", user.toString()).at("/id")).isEqualTo("2");
    register("an%20address", "{'definitions': {'zip': {'type': 'string'}}}");
    api.awaitRebuilds();

    assertThat(api.get("/schemas/ids/2").json()).isEqualTo(user);
    assertThat(api.post("/subjects/user", user.toString()).at("/id")).isEqualTo("2");
    assertThat(api.get(versions("user") + "/1").at("/columns/0/type")).isEqualTo("long");
    assertThat(api.get("/subjects/an%20address/versions/1/referencedby").text()).isEqualTo("[2]");
    assertThat(delete("/subjects/an%20address").code()).isEqualTo(42206);
    assertThat(api.post("/subjects/user/versions", user.toString().replace(":1}", ":9}")).code())
        .isEqualTo(42201);
  }

  @Test
  void softDeletionHidesAVersionAndKeepsItsId() {
    register("a", ID);
    register("a", NAME);

    assertThat(delete("/subjects/a/versions/latest").text()).isEqualTo("2");
    assertThat(delete("/subjects/a/versions/2").code()).isEqualTo(40406);
    assertThat(api.get("/subjects/a/versions/latest").at("/version")).isEqualTo("1");
    assertThat(delete("/subjects/a").text()).isEqualTo("[1]");
    assertThat(delete("/subjects/a").code()).isEqualTo(40404);
    assertThat(delete("/subjects/a?permanent=true").code()).isEqualTo(42205);
    assertThat(api.get("/subjects").text()).isEqualTo("[]");
    assertThat(api.get("/subjects/a/versions?deleted=true").text()).isEqualTo("[1,2]");

    assertThat(api.get("/schemas/ids/1").json()).isEqualTo(request(ID));
    assertThat(api.post(versions("a") + "/1/check", "{}").at("/outcome")).isEqualTo("conforms");
    assertThat(register("a", ID).at("/version")).isEqualTo("3");
  }

  @Test
  void aLevelRefusesBreakingVersions() {
    assertThat(api.get("/config").at("/compatibilityLevel")).isEqualTo("NONE");
    assertThat(api.get("/config/a").code()).isEqualTo(40408);
    assertThat(level("/config/a", "BACKWARD").at("/compatibility")).isEqualTo("BACKWARD");
    String test = "/compatibility/subjects/a/versions";
    assertThat(send(test + "/latest", ID).at("/is_compatible")).isEqualTo("true");
    register("a", ID);

    assertThat(send(test + "/1?verbose=True", TEXT_ID).text()).contains("false", "/id");
    assertThat(send(test, TEXT_ID).at("/is_compatible")).isEqualTo("false");
    assertThat(register("a", TEXT_ID).status()).isEqualTo(409);
    assertThat(register("a", NAME).status()).isEqualTo(200);
    assertThat(send(test, TEXT_ID).at("/is_compatible")).isEqualTo("true");

    delete("/config/a");
    level("/config", "BACKWARD_TRANSITIVE");
    assertThat(register("a", TEXT_ID).code()).isEqualTo(409);
    assertThat(api.get("/subjects/a/versions").text()).isEqualTo("[1,2]");
  }

  @Test
  void thePipelinesLevelCannotBeLiftedHere() {
    try (Registry registry = Registry.open(Served.sqlite(folder), Served.LIMITS)) {
      registry.register(
          new Submission(
              "p", List.of(), json("{}"), Map.of("a", json("{'compatibility': 'full'}"))));
    }
    register("a", ID);

    assertThat(api.get("/config/a").at("/compatibilityLevel")).isEqualTo("FULL");
    assertThat(level("/config/a", "NONE").code()).isEqualTo(42205);
    delete("/subjects/a");
    assertThat(register("a", TEXT_ID).status()).isEqualTo(409);
  }

  @Test
  void errorsHaveConfluentsCodes() {
    register("a", ID);

    assertThat(api.get("/subjects/b/versions").code()).isEqualTo(40401);
    assertThat(api.get("/subjects/a/versions/2").code()).isEqualTo(40402);
    assertThat(api.get("/schemas/ids/2").code()).isEqualTo(40403);
    assertThat(send("/subjects/a", NAME).code()).isEqualTo(40403);
    assertThat(api.get("/associations/resources/-/a").code()).isEqualTo(404);
    assertThat(register("a", "{'type': 'thing'}").code()).isEqualTo(42201);
    assertThat(api.get("/subjects/a/versions/0").code()).isEqualTo(42202);
    assertThat(level("/config", "SIDEWAYS").code()).isEqualTo(42203);
    assertThat(api.post("/subjects/a/versions", "{").code()).isEqualTo(400);
    for (String other : List.of("{'schema': '{}'}", "{'schemaType': 'PROTOBUF', 'schema': ''}")) {
      Answer refusal = api.post("/subjects/a/versions", other);
      assertThat(refusal.status()).isEqualTo(422);
      assertThat(refusal.at("/message")).contains("not Avro or Protobuf");
    }
  }
}
