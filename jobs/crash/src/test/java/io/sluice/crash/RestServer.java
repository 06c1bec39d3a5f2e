package io.sluice.crash;

import io.sluice.testing.Services;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;

/** Iceberg's own REST server on loopback, in front of a catalog. */
final class RestServer {
  private final int port = Services.freePort();
  private final Server jetty =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));

  RestServer(Catalog catalog) {
    ServletContextHandler routes = new ServletContextHandler();
    routes.addServlet(
        new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(catalog))), "/*");
    jetty.setHandler(routes);
    LifeCycle.start(jetty);
  }

  String uri() {
    return "http://127.0.0.1:" + port;
  }

  /** Drops all connections and refuses new ones. What it was working on goes on, unanswered. */
  void disconnect() {
    LifeCycle.stop(jetty.getConnectors()[0]);
  }

  void reconnect() {
    LifeCycle.start(jetty.getConnectors()[0]);
  }

  void stop() {
    LifeCycle.stop(jetty);
  }
}
