package io.sluice.judge;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Sidelined;
import io.sluice.events.Tally;
import io.sluice.identify.Identify;
import io.sluice.identify.Identity;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.rows.RowBatch;
import io.sluice.settings.Limits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives verdicts on single events, by the same steps that load them. Used by one thread. */
public final class Judge {
  private static final Origin NOWHERE = new Origin(0, "", null, null, null);
  private static final Identify UNUSED = new Identify(List.of(), "[]");

  private final Conformer conformer;

  /** The list of sources may be empty if events are only held to given revisions. */
  public Judge(List<Identify> bySource, Limits limits, Revisions revisions) {
    conformer =
        new Conformer(bySource.isEmpty() ? List.of(UNUSED) : bySource, limits, revisions, () -> {});
  }

  public Verdict judge(Origin origin, Event event) {
    return judge(origin, event, null);
  }

  /** Holds a JSON text to a revision, whatever it names. */
  public Verdict judge(Revision revision, byte[] json) {
    return judge(
        NOWHERE,
        Event.json(json, 0, json.length, 0, 1),
        new Identity.Known(revision, Identity.Framing.WHOLE));
  }

  private Verdict judge(Origin origin, Event event, @Nullable Identity heldTo) {
    Result result = new Result();
    Tally tally = conformer.conform(origin, List.of(event), heldTo, result);
    if (result.cause != null) {
      return new Verdict(origin.source(), event.line(), event.offset(), tally, result.cause, null);
    }
    Row row = Objects.requireNonNull(result.row);
    return new Verdict(origin.source(), event.line(), event.offset(), tally, null, row);
  }

  private static final class Result implements Conformer.Output {
    @Nullable Row row;
    Sidelined.@Nullable Cause cause;

    @Override
    public void rows(RowBatch rows) {
      row = Row.first(rows);
    }

    @Override
    public void sidelined(Sidelined sidelined) {
      cause = sidelined.cause();
    }
  }
}
