package io.sluice.conform;

import io.sluice.job.SourceContext;
import io.sluice.revision.RevisionCodec;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Sends on, at each tick, the entries that the registry's log has gained: their sequence numbers
 * and their stored text. It has no state, since entries may be applied more than once.
 */
final class LogPublisher extends RichFlatMapFunction<Long, Tuple2<Long, String>> {
  private static final long serialVersionUID = 1L;
  private static final double TICKS_PER_SECOND = 4;

  private final SourceContext context;
  private transient @Nullable PatientLog registry;
  private transient long sent;

  private LogPublisher(SourceContext context) {
    this.context = context;
  }

  /** The log: as it is now for a bounded job, and as it grows for a streaming one. */
  static DataStream<Tuple2<Long, String>> stream(
      StreamExecutionEnvironment env, SourceContext context) {
    DataGeneratorSource<Long> ticks =
        context.follow()
            ? new DataGeneratorSource<>(
                tick -> tick,
                Long.MAX_VALUE,
                RateLimiterStrategy.perSecond(TICKS_PER_SECOND),
                Types.LONG)
            : new DataGeneratorSource<>(tick -> tick, 1, Types.LONG);
    return env.fromSource(ticks, WatermarkStrategy.noWatermarks(), "Ticks")
        .uid("registry-ticks")
        .forceNonParallel()
        .flatMap(new LogPublisher(context), Types.TUPLE(Types.LONG, Types.STRING))
        .name("Registry log")
        .uid("registry-log")
        .forceNonParallel();
  }

  @Override
  public void flatMap(Long tick, Collector<Tuple2<Long, String>> out) {
    if (registry == null) {
      registry = new PatientLog(context);
    }
    sent =
        registry.readAfter(
            sent, entry -> out.collect(Tuple2.of(entry.sequence(), RevisionCodec.encode(entry))));
  }

  @Override
  public void close() {
    if (registry != null) {
      registry.close();
    }
  }
}
