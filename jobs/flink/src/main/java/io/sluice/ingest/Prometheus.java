package io.sluice.ingest;

import io.sluice.errors.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.prometheus.BoundPrometheusReporter;

/** Has a local cluster serve its metrics to Prometheus. */
final class Prometheus {
  private static final String REPORTER = "metrics.reporter.prometheus.";

  private Prometheus() {}

  /** Tries the address first, since Flink only logs a reporter that cannot start. */
  static Configuration settings(InetSocketAddress address) {
    String host = address.getHostString();
    try (ServerSocket trial = new ServerSocket()) {
      trial.bind(new InetSocketAddress(host, address.getPort()));
    } catch (IOException e) {
      throw new Failure(
          "cannot serve metrics on %s port %d (%s): choose another host or port under 'prometheus'"
              .formatted(host, address.getPort(), e.getMessage()),
          e);
    }
    return Configuration.fromMap(
        Map.of(
            REPORTER + "factory.class",
            BoundPrometheusReporter.Factory.class.getName(),
            REPORTER + "host",
            host,
            REPORTER + "port",
            Integer.toString(address.getPort()),
            REPORTER + "filterLabelValueCharacters",
            "false"));
  }
}
