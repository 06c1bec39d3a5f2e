package io.sluice.conform;

import io.sluice.events.EventBatch;
import io.sluice.events.Sidelined;
import io.sluice.job.ChainedTypeInfo;
import io.sluice.job.SourceContext;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.MultipleConnectedStreams;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.util.OutputTag;

/**
 * The broadcast join of events with the registry's log.
 *
 * <p>Flink never chains a two-input operator to its sources, but does chain a multiple-input one.
 * So events reach the judge by reference, on the thread that polled them.
 */
public final class Conform {
  /** The side output of the events that cannot become rows. */
  public static final OutputTag<Sidelined> SIDELINE =
      new OutputTag<>("sideline", new ChainedTypeInfo<>(Sidelined.class));

  /** Flink gives an operator 64 inputs, and the log takes one. */
  public static final int MAX_SOURCES = 63;

  private Conform() {}

  /** Joins the pipeline's sources, given in order, with its registry. */
  public static SingleOutputStreamOperator<Conformed> join(
      StreamExecutionEnvironment env, List<DataStream<EventBatch>> sources, SourceContext context) {
    MultipleInputTransformation<Conformed> join =
        new MultipleInputTransformation<>(
            "Conform",
            new ConformOperator.Factory(context),
            new ChainedTypeInfo<>(Conformed.class),
            env.getParallelism(),
            false);
    DataStream<LogEntry> log =
        env.fromSource(
                new LogSource(context),
                WatermarkStrategy.noWatermarks(),
                "Registry log",
                new ChainedTypeInfo<>(LogEntry.class))
            .uid("registry-log");
    join.addInput(log.getTransformation());
    sources.forEach(source -> join.addInput(source.getTransformation()));
    env.addOperator(join);
    return new MultipleConnectedStreams(env).transform(join).uid("conform");
  }
}
