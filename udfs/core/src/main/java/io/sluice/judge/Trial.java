package io.sluice.judge;

import static io.sluice.json.Tape.NONE;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.events.Sidelined.Cause;
import io.sluice.identify.Identifier;
import io.sluice.identify.Identity;
import io.sluice.json.JsonText;
import io.sluice.json.Pointers;
import io.sluice.json.Tape;
import io.sluice.json.TapeReader;
import io.sluice.revision.Revision;
import io.sluice.rows.RowBatch;
import io.sluice.schema.Label;
import io.sluice.settings.Limits;
import io.sluice.settings.Policies.Action;
import io.sluice.validation.Validator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one event at a time from its bytes to a row on a shelf, or to a cause for the sideline. */
final class Trial {
  private final Tape tape = new Tape();
  private final JsonText json = new JsonText(tape);
  private final Pointers pointers = new Pointers(tape);
  private final Cells cells = new Cells(tape);
  private final Envelope envelope = new Envelope(tape, json);
  private final Extras extras = new Extras(tape, json);
  private final SystemWriter system = new SystemWriter(json, pointers);
  private final Limits limits;
  private final Docket docket;
  private final TapeReader reader;
  private final Fitter fitter;
  private final Hearing hearing;
  private final ColumnWriter columns;
  private Fitter.Form form = Fitter.Form.JSON;
  private @Nullable Shelf lastFilled;

  Trial(Limits limits, Docket docket) {
    this.limits = limits;
    this.docket = docket;
    Scalars scalars = new Scalars(tape, json);
    reader = new TapeReader(tape, limits);
    fitter = new Fitter(tape, reader, scalars, limits);
    hearing = new Hearing(fitter, new Validator(tape, limits), pointers);
    columns = new ColumnWriter(tape, scalars, new Fitter(tape, reader, scalars, limits));
  }

  /** Starts on a batch of events. */
  void begin(Origin origin, Identifier identifier, long nowMicros) {
    system.begin(origin.source(), nowMicros);
    Origin.Csv csv = origin.csv();
    form = Fitter.Form.JSON;
    if (csv != null) {
      cells.begin(csv, identifier.fields());
      form = csv.delimiter() == ';' ? Fitter.Form.SEMICOLON_CELLS : Fitter.Form.CELLS;
    }
  }

  /**
   * Shelves the event's row and returns null, or returns why there is none.
   *
   * @param heldTo the identity to take, in place of the event's own
   */
  @Nullable Cause run(
      Origin origin, Event event, Identifier identifier, @Nullable Identity heldTo) {
    tape.clear();
    int root = NONE;
    Rejection unread = null;
    try {
      root = read(event, identifier.prefixLength(event));
    } catch (Rejection e) {
      unread = e;
    }
    Identity identity = heldTo != null ? heldTo : identifier.identify(origin, event, tape, root);
    if (unread != null) {
      return cause(identity, unread.reason(), null, NONE, unread.getMessage());
    }
    if (identity instanceof Identity.Known known) {
      return judge(known, event, root);
    }
    if (identity instanceof Identity.Unknown unknown) {
      return keepWhole(unknown, event, root)
          ? null
          : cause(unknown, Reason.UNKNOWN_SCHEMA, null, NONE, unknown.message());
    }
    String message = ((Identity.Unidentified) identity).message();
    return cause(identity, Reason.UNIDENTIFIED, null, NONE, message);
  }

  /** Says where the last row went. */
  void announce(Conformer.Output output) {
    Shelf shelf = Objects.requireNonNull(lastFilled);
    output.accepted(Objects.requireNonNull(shelf.key.subject()), shelf.label);
  }

  private int read(Event event, int prefix) {
    Event.Unreadable unreadable = event.unreadable();
    if (unreadable != null) {
      throw new Rejection(unreadable.reason(), unreadable.message());
    }
    if (event.length() > limits.eventBytes()) {
      throw new Rejection(
          Reason.OVER_LIMIT,
          "the event has more than " + limits.eventBytes() + " bytes (limits.event_size)");
    }
    List<String> record = event.cells();
    return record != null
        ? cells.read(record)
        : reader.read(event.bytes(), event.start() + prefix, event.length() - prefix);
  }

  private @Nullable Cause judge(Identity.Known known, Event event, int root) {
    Revision revision = known.revision();
    Docket.Entry entry = docket.of(revision);
    Plan plan = entry.plan();
    if (event.cells() != null) {
      cells.rekey(root, plan);
    }
    int payload = envelope.open(root, known.framing().payload(), plan.hidden(known.framing()));
    List<Violation> violations;
    try {
      violations = hearing.hear(plan, payload, form);
    } catch (Rejection e) {
      String path = e.node() < 0 ? null : pointers.of(e.node());
      return cause(known, e.reason(), path, e.node(), e.getMessage());
    } catch (StackOverflowError e) {
      String message = "the event nests too deeply, or a text is too long, for this schema";
      return cause(known, Reason.OVER_LIMIT, null, NONE, message);
    }
    if (!violations.isEmpty() && revision.policies().onViolation() == Action.SIDELINE) {
      Violation first = violations.get(0);
      int node = first.path().equals(pointers.of(first.node())) ? first.node() : NONE;
      return cause(known, Reason.VIOLATION, first.path(), node, first.message());
    }
    Shelf shelf = docket.shelf(entry, fitter.size.bytes());
    RowBatch batch = shelf.batch(violations.isEmpty());
    shelf.unfilled += columns.write(batch, plan, payload, form) ? 1 : 0;
    system.identity(batch, shelf.version, revision.number(), violations.isEmpty(), event.offset());
    system.changes(batch, fitter.changes);
    system.nulls(batch, fitter.nulls);
    system.extra(batch, fitter.sawUndeclared() ? extras.of(plan.event, payload) : null);
    finish(shelf, batch, root, violations, fitter.changes.size() > 0);
    return null;
  }

  /** Stores an event of an unknown version whole, if its subject's policy says so. */
  private boolean keepWhole(Identity.Unknown unknown, Event event, int root) {
    Revision latest = unknown.latest();
    Label label = unknown.label();
    if (latest == null
        || label == null
        || latest.policies().onUnknownSchema() != Action.FLAG
        || latest.policies().onViolation() == Action.SIDELINE) {
      return false;
    }
    int payload = envelope.open(root, unknown.framing().payload(), List.of());
    Shelf shelf = docket.shelf(latest, label.toString());
    RowBatch batch = shelf.batch(false);
    system.identity(batch, shelf.version, 0, false, event.offset());
    system.extra(batch, json.utf8(payload));
    Violation why = new Violation(payload, "", Reason.UNKNOWN_SCHEMA.toString(), unknown.message());
    finish(shelf, batch, root, List.of(why), false);
    return true;
  }

  private void finish(
      Shelf shelf, RowBatch batch, int root, List<Violation> violations, boolean changed) {
    system.envelope(batch, envelope.isPresent(root) ? json.utf8(root, envelope) : null);
    system.violations(batch, violations);
    batch.endRow();
    lastFilled = shelf;
    if (!violations.isEmpty()) {
      shelf.flagged++;
    } else if (changed) {
      shelf.cast++;
    } else {
      shelf.conforms++;
    }
  }

  private Cause cause(
      Identity identity, Reason reason, @Nullable String path, int node, String message) {
    String value = node < 0 ? null : json.excerpt(node);
    if (identity instanceof Identity.Known known) {
      Revision by = known.revision();
      String version = by.version().toString();
      return new Cause(by.subject(), version, by.number(), reason, path, value, message);
    }
    return identity instanceof Identity.Unknown unknown
        ? new Cause(unknown.subject(), unknown.version(), 0, reason, path, value, message)
        : new Cause(null, null, 0, reason, path, value, message);
  }
}
