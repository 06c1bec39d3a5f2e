package io.sluice.server;

import io.sluice.errors.Refusal;
import io.sluice.registry.Registry;
import io.sluice.registry.store.Store;
import io.sluice.revision.Revision;
import io.sluice.server.api.Api;
import io.sluice.server.confluent.ConfluentApi;
import io.sluice.server.http.HttpServer;
import io.sluice.server.http.Route;
import io.sluice.server.workers.Workers;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The registry's two HTTP APIs and its workers. Any number of servers may share a database. */
public final class RegistryServer implements AutoCloseable {
  private final Store store;
  private final Workers workers;
  private final List<Route> routes;
  private final HttpServer http;

  private RegistryServer(ServerSettings settings, Consumer<List<Revision>> onNewRevisions) {
    store = Store.open(settings.registry());
    workers = new Workers(store, settings.limits(), settings.backfillInterval(), onNewRevisions);
    routes =
        Stream.concat(
                Api.routes(store, workers, settings.limits(), settings.dialect()).stream(),
                ConfluentApi.routes(store, workers, settings.limits()).stream())
            .toList();
    try {
      store.mirror().log(store.mirror().contents());
      http = new HttpServer(settings.listener(), routes);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    workers.start();
  }

  /**
   * Starts to listen, and takes up the work that the queue holds.
   *
   * @param onNewRevisions is given the whole log, on a thread of its own, at the start and soon
   *     after it has grown; if it throws, it is called again
   */
  public static RegistryServer start(
      ServerSettings settings, Consumer<List<Revision>> onNewRevisions) {
    requireDatabase(settings);
    return new RegistryServer(settings, onNewRevisions);
  }

  /** Refuses a registry that is itself a server's URL. */
  public static void requireDatabase(ServerSettings settings) {
    if (Registry.isRemote(settings.registry())) {
      throw new Refusal(
          "a server needs the registry's database, and registry.url names a server: give serve a pipeline file with a jdbc: URL, or with no `registry`");
    }
  }

  public String url() {
    return http.url();
  }

  List<Route> routes() {
    return routes;
  }

  @Override
  public void close() {
    http.close();
    workers.close();
    store.close();
  }
}
