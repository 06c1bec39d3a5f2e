package org.apache.flink.metrics.prometheus;

import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Properties;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/**
 * Flink's Prometheus reporter on one address, where Flink's own listens on every interface. It is
 * in Flink's package because the collectors' registry is visible nowhere else.
 */
public final class BoundPrometheusReporter extends AbstractPrometheusReporter {
  private final HTTPServer server;

  private BoundPrometheusReporter(InetSocketAddress address) throws IOException {
    this.server = new HTTPServer(address, registry, /* daemon= */ true);
  }

  @Override
  public void close() {
    server.stop();
    super.close();
  }

  /** Takes the settings {@code host} and {@code port}. */
  public static final class Factory implements MetricReporterFactory {
    @Override
    public MetricReporter createMetricReporter(Properties settings) {
      try {
        return new BoundPrometheusReporter(
            new InetSocketAddress(
                settings.getProperty("host"), Integer.parseInt(settings.getProperty("port"))));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
