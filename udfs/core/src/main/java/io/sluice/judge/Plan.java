package io.sluice.judge;

import io.sluice.casts.Caster;
import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.SystemColumns;
import io.sluice.expressions.Scope;
import io.sluice.identify.FieldPath;
import io.sluice.identify.Identity.Framing;
import io.sluice.json.Tape;
import io.sluice.patterns.EcmaPattern;
import io.sluice.revision.Logic;
import io.sluice.revision.Revision;
import io.sluice.rows.Place;
import io.sluice.rules.Rules;
import io.sluice.settings.CastSettings;
import io.sluice.transforms.Transformer;
import io.sluice.validation.Rule;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A compiled revision. Used by one thread. */
final class Plan {
  final Revision revision;
  final Rule rule;
  final @Nullable Rules rules;
  final boolean transforms;
  final boolean keepsRaw;
  final boolean conceals;
  final Precedents precedents = new Precedents();

  /** The subject's own columns. */
  final Slot row;

  /** What the event fills: the row, or its column {@code value} if the schema is no struct. */
  final Slot event;

  private final IdentityHashMap<Framing, List<Envelope.Hidden>> hidden = new IdentityHashMap<>();
  private @Nullable Transformer transformer;

  Plan(Revision revision, Map<String, EcmaPattern> patterns) {
    this.revision = revision;
    Logic logic = revision.logic();
    this.rule =
        Rule.compile(
            logic.reshaped() == null ? revision.schema() : logic.reshaped().schema(), patterns);
    this.rules = logic.rules().isEmpty() ? null : new Rules(revision);
    this.transforms = !logic.transforms().isEmpty();
    this.keepsRaw = logic.keepsRaw();
    this.conceals = logic.conceals();
    List<Column> columns = revision.columns();
    Map<CastSettings, Caster> casters = new HashMap<>();
    row =
        new Slot(
            new ColumnType.Struct(columns),
            Place.of(SystemColumns.after(columns)),
            null,
            new Slot.Context(
                "",
                0,
                CastSettings.NONE,
                settings -> casters.computeIfAbsent(settings, Caster::new)));
    event =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).field() == null && !columns.get(i).older())
            .mapToObj(i -> row.children[i])
            .findFirst()
            .orElse(row);
  }

  /** A plan serves one tape, so the first that is given stays. */
  Transformer transformer(Tape tape, Scope scope) {
    if (transformer == null) {
      transformer = new Transformer(revision, tape, scope);
    }
    return transformer;
  }

  /** The identifying fields within the payload that the schema does not mention. */
  List<Envelope.Hidden> hidden(Framing framing) {
    List<Envelope.Hidden> known = hidden.get(framing);
    if (known == null) {
      known =
          framing.fields().stream()
              .filter(field -> field.isBelow(framing.payload()))
              .map(field -> new Envelope.Hidden(field, mentioned(field, framing.payload())))
              .filter(field -> field.mentioned() < field.path().keys().size())
              .toList();
      hidden.put(framing, known);
    }
    return known;
  }

  private int mentioned(FieldPath field, FieldPath payload) {
    int from = payload.keys().size();
    int to = from;
    while (to < field.keys().size() && rule.mentions(field.keys().subList(from, to + 1))) {
      to++;
    }
    return to;
  }
}
