package io.sluice.server.confluent;

import static io.sluice.server.http.Route.delete;
import static io.sluice.server.http.Route.get;
import static io.sluice.server.http.Route.post;
import static io.sluice.server.http.Route.put;

import io.sluice.registry.contents.Subject;
import io.sluice.registry.store.Store;
import io.sluice.server.http.Call;
import io.sluice.server.http.Route;
import io.sluice.server.http.Route.Access;
import io.sluice.server.workers.Workers;
import io.sluice.settings.Limits;
import java.util.List;

/** Confluent Schema Registry's API, for JSON schemas. */
public final class ConfluentApi {
  private static final String SUBJECT = "/subjects/{subject}";
  private static final String VERSIONS = SUBJECT + "/versions";
  private static final String VERSION = VERSIONS + "/{version}";
  private static final String ID = "/schemas/ids/{id}";
  private static final String CONFIG = "/config/{subject}";

  private ConfluentApi() {}

  public static List<Route> routes(Store store, Workers workers, Limits limits) {
    Lookups lookups = new Lookups(store.mirror());
    Registrations registrations = new Registrations(store.mirror(), workers, limits);
    Deletions deletions = new Deletions(store);
    Config config = new Config(store);
    return List.of(
        get("/", call -> Call.object()),
        get("/subjects", lookups::subjects),
        post(SUBJECT, Access.READ, registrations::find),
        delete(SUBJECT, Access.WRITE, deletions::subject),
        get(VERSIONS, lookups::versions),
        post(VERSIONS, Access.WRITE, registrations::register),
        get(VERSION, lookups::version),
        delete(VERSION, Access.WRITE, deletions::version),
        get(VERSION + "/schema", lookups::versionText),
        get(VERSION + "/referencedby", lookups::referencedBy),
        get("/schemas", lookups::schemas),
        get("/schemas/types", call -> List.of(View.TYPE)),
        get(ID, lookups::id),
        get(ID + "/schema", lookups::idText),
        get(ID + "/subjects", lookups::idSubjects),
        get(ID + "/versions", lookups::idVersions),
        post("/compatibility" + VERSIONS, Access.READ, registrations::testAsNext),
        post("/compatibility" + VERSION, Access.READ, registrations::testAgainst),
        get("/config", call -> config.global()),
        put("/config", Access.OPERATE, call -> config.set(Subject.OTHERS, call)),
        delete("/config", Access.OPERATE, call -> config.clear(Subject.OTHERS)),
        get(CONFIG, config::subject),
        put(CONFIG, Access.WRITE, call -> config.set(View.subject(call), call)),
        delete(CONFIG, Access.WRITE, call -> config.clear(View.subject(call))),
        get("/mode", call -> Call.object().put("mode", "READWRITE")),
        get("/mode/{subject}", call -> Call.object().put("mode", "READWRITE")),
        get("/contexts", call -> List.of(".")));
  }
}
