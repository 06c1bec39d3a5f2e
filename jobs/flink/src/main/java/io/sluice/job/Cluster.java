package io.sluice.job;

import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Where batch jobs run. */
public interface Cluster {
  /** How many subtasks a job may have at once. */
  int parallelism();

  /** Runs the job that is built on the environment, to its end. */
  JobExecutionResult runBatch(Consumer<StreamExecutionEnvironment> job);
}
