package io.sluice.judge;

import static io.sluice.json.Tape.NONE;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.events.Sidelined.Cause;
import io.sluice.events.Tally;
import io.sluice.identify.Identifier;
import io.sluice.identify.Identity;
import io.sluice.json.JsonText;
import io.sluice.json.Pointers;
import io.sluice.json.Tape;
import io.sluice.json.TapeReader;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.rows.RowBatch;
import io.sluice.schema.Label;
import io.sluice.settings.Limits;
import io.sluice.settings.Policies.Action;
import io.sluice.transforms.Transformer.Outcome;
import io.sluice.validation.Validator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one event at a time from its bytes to a row on a shelf, or to a cause for the sideline. */
final class Trial {
  private static final Tally.Counts ONE_SKIPPED = new Tally.Counts(0, 0, 0, 0, 1, 0);

  private final Intake intake;
  private final JsonText json;
  private final Pointers pointers;
  private final Envelope envelope;
  private final Extras extras;
  private final SystemWriter system;
  private final Preparation preparation;
  private final Revisions revisions;
  private final Docket docket;
  private final Fitter fitter;
  private final Hearing hearing;
  private final Clerk clerk;
  private final ColumnWriter columns;
  private Fitter.Form form = Fitter.Form.JSON;
  private @Nullable Shelf lastFilled;
  private Tally.@Nullable Key skippedBy;

  Trial(Limits limits, Revisions revisions, Docket docket, Parsing parsing) {
    this.revisions = revisions;
    this.docket = docket;
    intake = new Intake(limits);
    Tape tape = intake.tape;
    TapeReader reader = intake.reader;
    json = intake.json;
    pointers = new Pointers(tape);
    envelope = new Envelope(tape, json);
    preparation = new Preparation(intake, envelope, parsing, limits);
    extras = new Extras(tape, json);
    system = new SystemWriter(json, pointers);
    Scalars scalars = new Scalars(tape, json);
    fitter = new Fitter(tape, reader, scalars, limits);
    columns = new ColumnWriter(tape, scalars, new Fitter(tape, reader, scalars, limits));
    Validator validator = new Validator(tape, limits);
    hearing = new Hearing(fitter, validator, pointers);
    clerk = new Clerk(tape, scalars, fitter, validator, columns);
  }

  /** Starts on a batch of events. */
  void begin(Origin origin, Identifier identifier, long nowMicros) {
    system.begin(origin.source(), nowMicros);
    intake.begin(origin, identifier);
    Origin.Csv csv = origin.csv();
    form = Fitter.Form.JSON;
    if (csv != null) {
      form = csv.delimiter() == ';' ? Fitter.Form.SEMICOLON_CELLS : Fitter.Form.CELLS;
    }
  }

  /**
   * Shelves the row of a batch's event, or skips it, and returns null; or returns why it is
   * sidelined.
   *
   * @param prepared whether the event is a stored row's payload, parsed and transformed already
   */
  @Nullable Cause run(Parsing.Batch batch, int index, boolean prepared) {
    Event event = batch.events().get(index);
    Identity identity =
        prepared
            ? intake.takeJson(event, Objects.requireNonNull(batch.heldTo()))
            : intake.take(batch.origin(), event, batch.identifier(), batch.heldTo());
    int root = intake.root;
    if (intake.unread != null) {
      return unread(identity, intake.unread);
    }
    if (prepared && form != Fitter.Form.JSON) {
      intake.cells.takeNullsAsEmpty(root);
    }
    if (identity instanceof Identity.Known known) {
      Docket.Entry entry = docket.of(known.revision());
      Plan plan = docket.plan(entry);
      if (prepared) {
        return judge(known, entry, plan, event, root, false);
      }
      int payload;
      try {
        payload = preparation.payload(known, plan, batch, index, form);
      } catch (Rejection e) {
        return cause(known, e.reason(), preparation.failedPath, NONE, e.getMessage());
      }
      if (preparation.outcome == Outcome.SKIPPED) {
        skippedBy = entry.shelf.key;
        return null;
      }
      return judge(known, entry, plan, event, payload, preparation.outcome == Outcome.KEPT);
    }
    if (identity instanceof Identity.Unknown unknown) {
      return keepWhole(unknown, event, root)
          ? null
          : cause(unknown, Reason.UNKNOWN_SCHEMA, null, NONE, unknown.message());
    }
    String message = ((Identity.Unidentified) identity).message();
    return cause(identity, Reason.UNIDENTIFIED, null, NONE, message);
  }

  /** Says where the last row went, or counts the event as skipped. */
  void announce(Conformer.Output output, Tally tally) {
    if (skippedBy != null) {
      tally.add(skippedBy, ONE_SKIPPED);
      skippedBy = null;
      output.skipped();
      return;
    }
    Shelf shelf = Objects.requireNonNull(lastFilled);
    output.accepted(Objects.requireNonNull(shelf.key.subject()), shelf.label);
  }

  /** Bytes that are not JSON may be meant for the parser of a version that is yet to come. */
  private Cause unread(Identity identity, Rejection why) {
    if (why.reason() == Reason.MALFORMED
        && identity instanceof Identity.Unknown unknown
        && unknown.latest() != null
        && unknown.latest().logic().parser() != null) {
      return cause(unknown, Reason.UNKNOWN_SCHEMA, null, NONE, unknown.message());
    }
    boolean conceals =
        identity instanceof Identity.Known known
            ? known.revision().logic().conceals()
            : revisions.anyConceals();
    return cause(
        identity, why.reason(), null, NONE, Preparation.discreet(why.getMessage(), conceals));
  }

  /** Only with {@code asSent} do the event's bytes go to {@code _raw}. */
  private @Nullable Cause judge(
      Identity.Known known,
      Docket.Entry entry,
      Plan plan,
      Event event,
      int payload,
      boolean asSent) {
    Revision revision = known.revision();
    int root = intake.root;
    List<Violation> violations;
    Precedent precedent;
    pointers.restart(payload);
    try {
      precedent = form == Fitter.Form.JSON ? clerk.follow(plan, payload) : null;
      violations = precedent != null ? List.of() : hearing.hear(plan, payload, form);
      if (form == Fitter.Form.JSON && precedent == null && violations.isEmpty()) {
        clerk.consider(plan, payload);
      }
      if (plan.rules != null) {
        violations = preparation.withBroken(plan.rules, payload, event, violations);
      }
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
    shelf.unfilled += columns.write(batch, plan, payload, form, precedent) ? 1 : 0;
    system.identity(batch, shelf.version, revision.number(), violations.isEmpty(), event.offset());
    if (plan.keepsRaw) {
      system.raw(batch, asSent ? event : null);
    }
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
        || latest.logic().conceals()
        || latest.policies().onUnknownSchema() != Action.FLAG
        || latest.policies().onViolation() == Action.SIDELINE) {
      return false;
    }
    int payload = envelope.open(root, unknown.framing().payload(), List.of());
    Shelf shelf = docket.shelf(latest, label.toString());
    RowBatch batch = shelf.batch(false);
    system.identity(batch, shelf.version, 0, false, event.offset());
    system.extra(batch, json.utf8(payload));
    String remark = form == Fitter.Form.SEMICOLON_CELLS ? Conformer.SEMICOLON_REMARK : "";
    Violation why =
        new Violation(payload, "", Reason.UNKNOWN_SCHEMA.toString(), unknown.message() + remark);
    finish(shelf, batch, root, List.of(why), false);
    return true;
  }

  private void finish(
      Shelf shelf, RowBatch batch, int root, List<Violation> violations, boolean changed) {
    system.envelope(
        batch, root != NONE && envelope.isPresent(root) ? json.utf8(root, envelope) : null);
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
