package io.sluice.columns;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.columns.Domain.Kind;
import io.sluice.columns.Shape.Part;
import io.sluice.errors.Refusal;
import io.sluice.schema.FlatSchema;
import io.sluice.settings.Limits;
import io.sluice.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out the shapes in one schema. Types intersect over {@code allOf} and unite over branches.
 * Each subschema is worked out once, however many references lead to it.
 */
final class Shapes {
  /** Merging a field is far less work than a subschema is, so this many count as one. */
  private static final int STEPS_PER_SUBSCHEMA = 10;

  private static final int MAX_PART_DEPTH = 400;

  private final FlatSchema flat;
  private final Limits limits;
  private final IdentityHashMap<JsonNode, Shape> bySchema = new IdentityHashMap<>();
  private final IdentityHashMap<Part, Shape> byPart = new IdentityHashMap<>();
  private long steps;

  Shapes(FlatSchema flat, Limits limits) {
    this.flat = flat;
    this.limits = limits;
  }

  static <T> Set<T> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  Shape root() {
    return of(flat.root());
  }

  Shape of(Part part) {
    return of(part, 0);
  }

  /** The schema objects that declared a part. */
  Set<JsonNode> owners(Part part) {
    Set<JsonNode> owners = identitySet();
    Set<Part> seen = identitySet();
    List<Part> open = new ArrayList<>(List.of(part));
    while (!open.isEmpty()) {
      Part next = open.remove(open.size() - 1);
      spend(1);
      if (next instanceof Part.Declared declared) {
        owners.add(declared.owner());
      } else if (seen.add(next)) {
        open.addAll(next instanceof Part.All all ? all.parts() : ((Part.Either) next).parts());
      }
    }
    return owners;
  }

  void spend(int work) {
    steps += work;
    if (steps > (long) STEPS_PER_SUBSCHEMA * limits.refExpansion()) {
      throw tooInvolved();
    }
  }

  private Shape of(Part part, int depth) {
    if (part instanceof Part.Declared declared) {
      return of(declared.schema());
    }
    if (depth > MAX_PART_DEPTH) {
      throw tooInvolved();
    }
    Shape shape = byPart.get(part);
    if (shape == null) {
      List<Shape> shapes = new ArrayList<>();
      for (Part inner : part instanceof Part.All all ? all.parts() : ((Part.Either) part).parts()) {
        shapes.add(of(inner, depth + 1));
      }
      if (part instanceof Part.Either either) {
        shape = either.exhaustive() ? either(shapes) : perhaps(either(shapes));
      } else {
        shape = all(shapes);
      }
      byPart.put(part, shape);
    }
    return shape;
  }

  private Shape of(JsonNode schema) {
    if (!schema.isObject()) {
      return schema.booleanValue() ? Shape.ANY : Shape.NOTHING;
    }
    Shape shape = bySchema.get(schema);
    if (shape == null) {
      shape = all(applied(schema));
      bySchema.put(schema, shape);
    }
    return shape;
  }

  /** The nearest first, since its settings win. */
  private List<Shape> applied(JsonNode schema) {
    List<Shape> shapes = new ArrayList<>();
    boolean onlyReference = schema.size() == 1 && schema.has("$ref");
    if (!onlyReference) {
      shapes.add(own(schema));
    }
    if (schema.has("$ref")) {
      shapes.add(of(flat.target(schema)));
    }
    shapes.addAll(each(schema.path("allOf")));
    for (String keyword : List.of("oneOf", "anyOf")) {
      if (schema.has(keyword)) {
        shapes.add(either(each(schema.get(keyword))));
      }
    }
    if (schema.has("if")) {
      Shape then = schema.has("then") ? of(schema.get("then")) : Shape.ANY;
      Shape taken = all(List.of(of(schema.get("if")), then));
      shapes.add(
          either(List.of(taken, schema.has("else") ? of(schema.get("else")) : besides(taken))));
    }
    for (Shape dependent : each(schema.path("dependentSchemas"))) {
      shapes.add(either(List.of(dependent, besides(dependent))));
    }
    return shapes;
  }

  /** The branch that a condition leaves unwritten. */
  private static Shape besides(Shape written) {
    return written.domain().is(Kind.OBJECT) ? Shape.LIKELY_OBJECT : Shape.ANY;
  }

  private List<Shape> each(JsonNode schemas) {
    List<Shape> shapes = new ArrayList<>();
    for (JsonNode schema : schemas) {
      shapes.add(of(schema));
    }
    return shapes;
  }

  private static Shape own(JsonNode schema) {
    Map<String, Part> fields = new LinkedHashMap<>();
    schema
        .path("properties")
        .forEachEntry((name, field) -> fields.put(name, new Part.Declared(field, schema)));
    Part values = declared(schema, "additionalProperties");
    Part items = declared(schema, "items");
    boolean tuple = schema.has("prefixItems");
    Domain hint = schema.has("properties") || schema.has("required") ? Domain.OBJECTS : null;
    Set<JsonNode> owners = Set.of();
    if (!fields.isEmpty() || values != null || items != null) {
      owners = identitySet();
      owners.add(schema);
    }
    return new Shape(
        Domain.of(schema),
        items != null || tuple ? unite(hint, Domain.ARRAYS) : hint,
        fields,
        values,
        !schema.path("patternProperties").isEmpty(),
        items,
        tuple,
        Settings.in(schema),
        owners);
  }

  private static @Nullable Part declared(JsonNode schema, String keyword) {
    return schema.has(keyword) ? new Part.Declared(schema.get(keyword), schema) : null;
  }

  private Shape all(List<Shape> given) {
    List<Shape> shapes = distinct(given);
    if (shapes.size() == 1) {
      return shapes.get(0);
    }
    Domain sure = Domain.ANY;
    Domain hint = null;
    for (Shape shape : shapes) {
      sure = sure.and(shape.sure());
      hint = unite(hint, shape.hint());
    }
    Map<String, Part> fields = new LinkedHashMap<>();
    byField(shapes).forEach((name, parts) -> fields.put(name, allOf(parts)));
    List<Part> values = parts(shapes, Shape::values);
    List<Part> items = parts(shapes, Shape::items);
    return merged(
        shapes,
        sure,
        hint,
        fields,
        values.isEmpty() ? null : allOf(values),
        items.isEmpty() ? null : allOf(items));
  }

  private Shape either(List<Shape> given) {
    List<Shape> shapes = distinct(given);
    if (shapes.size() == 1) {
      return shapes.get(0);
    }
    Domain sure = Domain.NOTHING;
    Domain likely = Domain.NOTHING;
    for (Shape shape : shapes) {
      sure = sure.or(shape.sure());
      likely = likely.or(shape.domain());
    }
    List<Shape> objects = shapes.stream().filter(s -> s.sure().allows(Kind.OBJECT)).toList();
    List<Shape> arrays = shapes.stream().filter(s -> s.sure().allows(Kind.ARRAY)).toList();
    Map<String, Part> fields = new LinkedHashMap<>();
    byField(objects)
        .forEach(
            (name, parts) ->
                fields.put(name, new Part.Either(parts, parts.size() == objects.size())));
    return merged(
        shapes,
        sure,
        likely.typed() && !sure.typed() ? likely : null,
        fields,
        inEach(objects, Shape::values),
        inEach(arrays, Shape::items));
  }

  /** A shape that holds only under a condition: it types a field but never narrows its type. */
  private Shape perhaps(Shape shape) {
    spend(shape.fields().size());
    Map<String, Part> fields = new LinkedHashMap<>();
    shape.fields().forEach((name, part) -> fields.put(name, perhaps(part)));
    return merged(
        List.of(shape),
        Domain.ANY,
        shape.domain().typed() ? shape.domain() : null,
        fields,
        shape.values() == null ? null : perhaps(shape.values()),
        shape.items() == null ? null : perhaps(shape.items()));
  }

  private static Part perhaps(Part part) {
    return new Part.Either(List.of(part), false);
  }

  private Shape merged(
      List<Shape> shapes,
      Domain sure,
      @Nullable Domain hint,
      Map<String, Part> fields,
      @Nullable Part values,
      @Nullable Part items) {
    Settings settings = Settings.NONE;
    Set<JsonNode> owners = identitySet();
    for (Shape shape : shapes) {
      spend(1 + shape.owners().size());
      settings = settings.over(shape.settings());
      owners.addAll(shape.owners());
    }
    boolean patterned = shapes.stream().anyMatch(Shape::patterned);
    boolean tuple = shapes.stream().anyMatch(Shape::tuple);
    return new Shape(
        sure,
        hint,
        fields,
        values,
        patterned,
        items,
        tuple,
        settings,
        owners.isEmpty() ? Set.of() : owners);
  }

  private Map<String, List<Part>> byField(List<Shape> shapes) {
    Map<String, List<Part>> fields = new LinkedHashMap<>();
    for (Shape shape : shapes) {
      spend(shape.fields().size());
      shape
          .fields()
          .forEach(
              (name, part) -> fields.computeIfAbsent(name, key -> new ArrayList<>(2)).add(part));
    }
    return fields;
  }

  /** Null if some branch leaves the part free. */
  private static @Nullable Part inEach(List<Shape> branches, Function<Shape, @Nullable Part> part) {
    List<Part> parts = parts(branches, part);
    return parts.isEmpty() || parts.size() < branches.size() ? null : new Part.Either(parts, true);
  }

  private static List<Part> parts(List<Shape> shapes, Function<Shape, @Nullable Part> part) {
    return shapes.stream().map(part).filter(Objects::nonNull).toList();
  }

  private static Part allOf(List<Part> parts) {
    return parts.size() == 1 ? parts.get(0) : new Part.All(parts);
  }

  private static List<Shape> distinct(List<Shape> shapes) {
    return shapes.size() == 1
        ? shapes
        : shapes.stream().filter(Shapes.<Shape>identitySet()::add).toList();
  }

  private static @Nullable Domain unite(@Nullable Domain a, @Nullable Domain b) {
    return a == null ? b : b == null ? a : a.or(b);
  }

  private Refusal tooInvolved() {
    return new Refusal(
        "its references and branches combine in too many ways to work out columns within the limit of %d subschemas: simplify them, or raise limits.ref_expansion"
            .formatted(limits.refExpansion()));
  }
}
