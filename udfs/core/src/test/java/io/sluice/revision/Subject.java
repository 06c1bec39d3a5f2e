package io.sluice.revision;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.columns.Column;
import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.ListOf;
import io.sluice.columns.ColumnType.MapOf;
import io.sluice.columns.ColumnType.Struct;
import io.sluice.columns.ColumnTypes;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.schema.Library;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A subject and its log, for tests that write schemas as YAML. */
public final class Subject {
  private final String name;
  private final Library library = new Library();
  private final List<Revision> log = new ArrayList<>();
  private SubjectSettings settings = SubjectSettings.NONE;

  public Subject(String name) {
    this.name = name;
  }

  public Subject() {
    this("orders");
  }

  public static JsonNode yaml(String text) {
    return Documents.parse(text.getBytes(UTF_8), true, Limits.DEFAULT);
  }

  /** Such as {@code a:long ~b:{c:string}}, where {@code ~} marks an older column. */
  public static String describe(List<Column> columns) {
    return columns.stream()
        .map(column -> (column.older() ? "~" : "") + column.name() + ":" + describe(column.type()))
        .collect(Collectors.joining(" "));
  }

  public static String describe(ColumnType type) {
    if (type instanceof Struct struct) {
      return "{" + describe(struct.columns()) + "}";
    }
    if (type instanceof ListOf list) {
      return "[" + describe(list.element()) + "]";
    }
    return type instanceof MapOf map
        ? "<" + describe(map.value()) + ">"
        : ColumnTypes.describe(type);
  }

  public Subject with(String defaults, String own) {
    settings = new SubjectSettings(yaml(defaults), yaml(own));
    return this;
  }

  /** Makes a version known, as a file in the folder is before it is built. */
  public SchemaDocument offer(int version, String schema) {
    Label label = Label.of(Integer.toString(version));
    SchemaDocument document =
        new SchemaDocument(null, name, label, yaml(schema), Dialect.DRAFT_2020_12);
    library.add(document);
    return document;
  }

  public Built build(int version, String schema) {
    return RevisionBuilder.build(offer(version, schema), library, settings, log, Limits.DEFAULT);
  }

  public Built register(int version, String schema) {
    Built built = build(version, schema);
    Label label = Label.of(Integer.toString(version));
    int next = log.size() + 1;
    log.add(
        new Revision(
            next,
            version,
            name,
            label,
            next,
            name,
            built.schema(),
            built.policies(),
            built.columns()));
    return built;
  }

  /** Registers a version with these properties, and describes its columns. */
  public String columns(int version, String properties) {
    return describe(register(version, "{properties: {" + properties + "}}").columns());
  }

  public List<Revision> log() {
    return log;
  }
}
