package io.sluice.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rpc.RpcUtils;
import org.apache.flink.runtime.scheduler.ExecutionGraphInfo;
import org.apache.flink.runtime.webmonitor.WebMonitorEndpoint;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;
import org.apache.flink.util.AutoCloseableAsync;

/**
 * A MiniCluster with no REST API, through which anyone on the machine could run code as its user.
 * Flink insists on starting an endpoint, so it gets one with no handlers, which is then closed.
 */
final class UnlistedMiniCluster extends MiniCluster {
  private final List<AutoCloseableAsync> endpoints = new CopyOnWriteArrayList<>();

  private UnlistedMiniCluster(Configuration settings) {
    super(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(settings)
            .setNumSlotsPerTaskManager(settings.get(TaskManagerOptions.NUM_TASK_SLOTS))
            .build());
  }

  static UnlistedMiniCluster start(Configuration settings) throws Exception {
    UnlistedMiniCluster cluster = new UnlistedMiniCluster(settings);
    cluster.start();
    for (AutoCloseableAsync endpoint : cluster.endpoints) {
      endpoint.close();
    }
    return cluster;
  }

  /** A job's state, with the failures that it has restarted from. */
  CompletableFuture<ExecutionGraphInfo> describe(JobID job) {
    return getDispatcherGatewayFuture()
        .thenCompose(dispatcher -> dispatcher.requestExecutionGraphInfo(job, RpcUtils.INF_TIMEOUT));
  }

  @Override
  protected DispatcherResourceManagerComponentFactory
      createDispatcherResourceManagerComponentFactory() {
    RestEndpointFactory<DispatcherGateway> empty =
        (settings, dispatcher, resources, blobs, executor, metrics, election, onFatal) -> {
          RestHandlerConfiguration rest = RestHandlerConfiguration.fromConfiguration(settings);
          WebMonitorEndpoint<DispatcherGateway> endpoint =
              new WebMonitorEndpoint<>(
                  dispatcher,
                  settings,
                  rest,
                  resources,
                  blobs,
                  executor,
                  metrics,
                  election,
                  RestEndpointFactory.createExecutionGraphCache(rest),
                  onFatal) {
                @Override
                protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>>
                    initializeHandlers(CompletableFuture<String> address) {
                  return new ArrayList<>();
                }
              };
          endpoints.add(endpoint);
          return endpoint;
        };
    return new DefaultDispatcherResourceManagerComponentFactory(
        DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
        StandaloneResourceManagerFactory.getInstance(),
        empty);
  }
}
