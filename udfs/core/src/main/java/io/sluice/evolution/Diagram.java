package io.sluice.evolution;

import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnTypes;
import io.sluice.columns.Fields;
import io.sluice.columns.History;
import io.sluice.columns.Layout;
import io.sluice.columns.TableNames;
import io.sluice.errors.Names;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.schema.FlatSchema;
import io.sluice.schema.Pointers;
import io.sluice.settings.Limits;
import io.sluice.settings.Relation;
import io.sluice.settings.Setting;
import io.sluice.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Subjects' latest versions and their relations, as a Mermaid entity-relationship diagram. */
public final class Diagram {
  private static final Pattern BARE_ENTITY =
      Pattern.compile(
          "(?i)(?!(u|to|one|many|end|class|classDef|style|subgraph|direction|erDiagram|accTitle|accDescr)$)[a-z]\\w*");
  private static final Pattern BARE_ATTRIBUTE = Pattern.compile("(?i)(?!(pk|fk|uk)\\b)[a-z_].*");
  private static final Pattern NOT_IN_ATTRIBUTE = Pattern.compile("\\W");

  private final Revisions revisions;
  private final Limits limits;
  private final StringBuilder entities = new StringBuilder("erDiagram\n");
  private final StringBuilder relations = new StringBuilder();
  private final Map<String, String> missingTables = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  /** Draws the subjects, which must be registered, with a line to each that they reference. */
  public Diagram(Revisions revisions, Collection<String> subjects, Limits limits) {
    this.revisions = revisions;
    this.limits = limits;
    subjects.forEach(subject -> draw(Objects.requireNonNull(revisions.latest(subject))));
  }

  public String mermaid() {
    return entities.toString() + relations;
  }

  /** A sentence for each reference to a subject or field that is not registered. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void draw(Revision revision) {
    Map<String, Settings> settings =
        Layout.of(
                FlatSchema.parse(revision.schema()),
                Settings.NONE,
                Settings.NONE,
                History.NONE,
                limits)
            .settings();
    List<Fields.Entry> fields =
        Fields.of(revision.columns()).stream().filter(field -> !field.older()).toList();
    entities.append("    ").append(entity(revision.table())).append(" {\n");
    for (Fields.Entry field : fields) {
      Settings own = settings.getOrDefault(field.pointer(), Settings.NONE);
      Settings ofElements =
          settings.getOrDefault(Pointers.append(field.pointer(), Pointers.EACH), Settings.NONE);
      Relation relation = own.over(ofElements).get(Setting.REFERENCES);
      List<String> marks = new ArrayList<>();
      if (own.get(Setting.KEY, false)) {
        marks.add("PK");
      }
      if (relation != null) {
        marks.add("FK");
        relate(revision, field, relation);
      }
      attribute(field, marks);
    }
    entities.append("    }\n");
  }

  private void attribute(Fields.Entry field, List<String> marks) {
    String name = NOT_IN_ATTRIBUTE.matcher(field.path()).replaceAll("_");
    name = BARE_ATTRIBUTE.matcher(name).matches() ? name : "_" + name;
    entities.append("        ").append(type(field.column().type())).append(' ').append(name);
    if (!marks.isEmpty()) {
      entities.append(' ').append(String.join(", ", marks));
    }
    if (!name.equals(field.path())) {
      entities.append(' ').append(quoted(field.path()));
    }
    entities.append('\n');
  }

  private void relate(Revision from, Fields.Entry field, Relation relation) {
    Revision target = revisions.latest(relation.subject());
    String place = from.subject() + " " + field.pointer() + " references an ";
    if (target == null) {
      warnings.add(place + Names.unknown("subject", relation.subject(), revisions.subjects()));
    } else {
      List<String> pointers =
          Fields.of(target.columns()).stream().map(Fields.Entry::pointer).toList();
      if (!relation.pointer().isEmpty() && !pointers.contains(relation.pointer())) {
        warnings.add(place + Names.unknown("field", relation.pointer(), pointers));
      }
    }
    boolean many =
        ColumnTypes.element(field.column().type()) != null
            || Pointers.keys(field.pointer()).contains(Pointers.EACH);
    relations.append(
        "    %s }o--%s %s : %s\n"
            .formatted(
                entity(from.table()),
                many ? "o{" : "o|",
                entity(target == null ? missingTable(relation.subject()) : target.table()),
                quoted(field.path())));
  }

  private String missingTable(String subject) {
    Set<String> taken = new HashSet<>(missingTables.values());
    for (String other : revisions.subjects()) {
      taken.add(Objects.requireNonNull(revisions.latest(other)).table());
    }
    return missingTables.computeIfAbsent(subject, name -> TableNames.choose(name, taken));
  }

  private static String type(ColumnType type) {
    return type instanceof ListOf list ? type(list.element()) + "[]" : ColumnTypes.kind(type);
  }

  private static String entity(String table) {
    return BARE_ENTITY.matcher(table).matches() ? table : quoted(table);
  }

  /** Names of tables and columns hold nothing that Mermaid reads between quotes. */
  private static String quoted(String name) {
    return '"' + name + '"';
  }
}
