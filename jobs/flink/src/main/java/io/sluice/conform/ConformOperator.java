package io.sluice.conform;

import io.sluice.errors.Failure;
import io.sluice.events.EventBatch;
import io.sluice.events.Sidelined;
import io.sluice.events.Tally;
import io.sluice.job.SourceContext;
import io.sluice.job.Spread;
import io.sluice.job.Stops;
import io.sluice.judge.Conformer;
import io.sluice.parsers.ParserFactory;
import io.sluice.pipeline.Source;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionCodec;
import io.sluice.revision.Revisions;
import io.sluice.rows.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.StreamTask;

/**
 * Judges batches of events. The first input is the registry's log, and the others are the sources.
 *
 * <p>The log's text is kept in broadcast state, and all that is compiled from it is a cache. Each
 * subtask's copy is the log up to some entry, so any of them will do for a restore. A broadcast has
 * no order against events, so the operator also asks the registry itself: when it opens, when it
 * has missed an entry, and before it calls a schema unknown. A version that was registered before
 * its event was produced is therefore always found.
 */
final class ConformOperator extends AbstractStreamOperatorV2<Conformed>
    implements MultipleInputStreamOperator<Conformed> {
  private static final MapStateDescriptor<Long, String> LOG_STATE =
      new MapStateDescriptor<>("registry-log", Types.LONG, Types.STRING);

  private final SourceContext context;
  private final StreamTask<?, ?> task;
  private final Revisions revisions = new Revisions();
  private final List<Revision> unsaved = new ArrayList<>();
  private final PatientLog registry;
  private final Conformer conformer;
  private final Conformer.Output outputs = new Outputs();

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private BroadcastState<Long, String> log;

  /** The log has been applied up to here, with no gap. */
  private long applied;

  private ConformOperator(StreamOperatorParameters<Conformed> parameters, SourceContext context) {
    super(parameters, 1 + context.pipeline().sources().size());
    this.context = context;
    this.task = parameters.getContainingTask();
    this.registry = new PatientLog(context);
    this.conformer =
        new Conformer(
            context.pipeline().sources().stream().map(Source::identify).toList(),
            context.pipeline().limits(),
            revisions,
            this::onMiss,
            new ParserFactory(jar -> new PatientParser(context, jar, registry)));
  }

  @Override
  public void initializeState(StateInitializationContext state) throws Exception {
    log = state.getOperatorStateStore().getBroadcastState(LOG_STATE);
    for (Map.Entry<Long, String> entry : log.immutableEntries()) {
      revisions.apply(RevisionCodec.decode(entry.getValue()));
      applied = Math.max(applied, entry.getKey());
    }
  }

  @Override
  public void open() throws Exception {
    if (applied > 0) {
      requireSameRegistry(RevisionCodec.decode(log.get(applied)));
    }
    catchUp();
  }

  /** State from a registry that has since been replaced would judge by the wrong schemas. */
  private void requireSameRegistry(Revision newest) {
    List<Revision> theirs = registry.after(newest.sequence() - 1);
    if (theirs.isEmpty() ? !registry.after(0).isEmpty() : !theirs.get(0).equals(newest)) {
      throw Stops.stop(
          "the savepoint holds schemas that are not this registry's. Start without it: the ledger has the positions");
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // Flink's signature.
  public List<Input> getInputs() {
    List<Input> inputs = new ArrayList<>(List.of(new LogInput()));
    for (int i = 0; i < context.pipeline().sources().size(); i++) {
      inputs.add(new EventInput(inputs.size() + 1));
    }
    return inputs;
  }

  private void onMiss() {
    context.notices().schemaMissed();
    catchUp();
  }

  private void catchUp() {
    registry.readAfter(applied, this::apply);
  }

  private void apply(Revision next) {
    revisions.apply(next);
    applied = next.sequence();
    unsaved.add(next);
  }

  @Override
  public void snapshotState(StateSnapshotContext state) throws Exception {
    for (Revision revision : unsaved) {
      log.put(revision.sequence(), RevisionCodec.encode(revision));
    }
    unsaved.clear();
  }

  @Override
  public void close() throws Exception {
    try (registry;
        conformer) {
      super.close();
    } finally {
      // The sources and the writers are chained to this operator. Flink does not say what failed.
      if (task.isFailing()) {
        context.tellOfFailure(new Failure("a task of the job failed"));
      }
    }
  }

  private final class LogInput extends AbstractInput<LogEntry, Conformed> {
    LogInput() {
      super(ConformOperator.this, 1);
    }

    @Override
    public void processElement(StreamRecord<LogEntry> element) {
      LogEntry entry = element.getValue();
      if (entry.sequence() == applied + 1 && !entry.text().isEmpty()) {
        apply(RevisionCodec.decode(entry.text()));
      } else if (entry.sequence() > applied) {
        catchUp();
      }
    }
  }

  private final class EventInput extends AbstractInput<EventBatch, Conformed> {
    EventInput(int id) {
      super(ConformOperator.this, id);
    }

    @Override
    public void processElement(StreamRecord<EventBatch> element) {
      EventBatch batch = element.getValue();
      Tally tally = conformer.conform(batch, outputs);
      Spread.set(tally.counts().size());
      output.collect(
          new StreamRecord<>(new Conformed.Covered(batch.origin(), batch.span(), tally)));
      context.notices().judged(batch.events().size() + (long) batch.skipped());
    }
  }

  private final class Outputs implements Conformer.Output {
    @Override
    public void rows(RowBatch rows) {
      output.collect(new StreamRecord<>(new Conformed.Rows(rows)));
    }

    @Override
    public void sidelined(Sidelined event) {
      output.collect(Conform.SIDELINE, new StreamRecord<>(event));
    }
  }

  static final class Factory extends AbstractStreamOperatorFactory<Conformed> {
    private static final long serialVersionUID = 1L;

    private final SourceContext context;

    Factory(SourceContext context) {
      this.context = context;
      setChainingStrategy(ChainingStrategy.HEAD_WITH_SOURCES);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
    public <T extends StreamOperator<Conformed>> T createStreamOperator(
        StreamOperatorParameters<Conformed> parameters) {
      return (T) new ConformOperator(parameters, context);
    }

    @Override
    public Class<ConformOperator> getStreamOperatorClass(ClassLoader classLoader) {
      return ConformOperator.class;
    }
  }
}
