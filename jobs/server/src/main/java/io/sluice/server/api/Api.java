package io.sluice.server.api;

import static io.sluice.server.http.Route.get;
import static io.sluice.server.http.Route.post;

import io.javalin.http.HandlerType;
import io.sluice.registry.store.Store;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.server.http.Call;
import io.sluice.server.http.Route;
import io.sluice.server.http.Route.Access;
import io.sluice.server.workers.Workers;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Sluice's own API. */
public final class Api {
  private static final String VERSIONS = "/api/subjects/{subject}/versions";
  private static final String VERSION = VERSIONS + "/{version}";

  private Api() {}

  public static List<Route> routes(Store store, Workers workers, Limits limits, Dialect dialect) {
    Jobs jobs = new Jobs(workers, limits, dialect);
    Reads reads = new Reads(store, workers);
    Call.Raw openApi = openApi();
    return List.of(
        new Route(HandlerType.GET, "/health", Access.ANYONE, call -> health(workers)),
        new Route(HandlerType.GET, "/openapi.json", Access.ANYONE, call -> openApi),
        get("/api/subjects", reads::subjects),
        get(VERSIONS, reads::versions),
        post(VERSIONS, Access.WRITE, jobs::publish),
        get(VERSION, reads::version),
        get(VERSION + "/validation", reads::validation),
        post(VERSION + "/check", Access.READ, new Checks(store.mirror(), limits)::check),
        get("/api/jobs/{job}", jobs::job),
        post("/api/submissions", Access.OPERATE, jobs::submit),
        get("/api/log", reads::log),
        get("/api/changes", reads::changes));
  }

  private static Object health(Workers workers) {
    return Call.object()
        .put("status", "ok")
        .put("pending_jobs", workers.pendingJobs())
        .put("pending_rebuilds", workers.pendingRebuilds());
  }

  private static Call.Raw openApi() {
    try (InputStream in = Objects.requireNonNull(Api.class.getResourceAsStream("openapi.yaml"))) {
      return Call.Raw.json(Documents.parse(in.readAllBytes(), true, Limits.DEFAULT).toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
