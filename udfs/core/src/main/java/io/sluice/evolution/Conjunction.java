package io.sluice.evolution;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.schema.FlatSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The subschemas that all hold for one value, with {@code $ref} and {@code allOf} followed. Two are
 * equal if they have the very same nodes.
 */
final class Conjunction {
  private final FlatSchema flat;
  private final List<JsonNode> schemas;

  /** The values of {@code anyOf} and {@code oneOf} from which no branch has been chosen yet. */
  private final List<JsonNode> unions;

  private @Nullable Set<JsonNode> listed;

  private Conjunction(FlatSchema flat, List<JsonNode> schemas, List<JsonNode> unions) {
    this.flat = flat;
    this.schemas = schemas;
    this.unions = unions;
  }

  static Conjunction of(FlatSchema flat) {
    return new Conjunction(flat, List.of(), List.of()).with(List.of(flat.root()));
  }

  /** The conjunction of other subschemas of the same flat schema. */
  Conjunction of(List<JsonNode> others) {
    return new Conjunction(flat, List.of(), List.of()).with(others);
  }

  FlatSchema flat() {
    return flat;
  }

  List<JsonNode> schemas() {
    return schemas;
  }

  List<JsonNode> unions() {
    return unions;
  }

  /** Each value that a keyword has. */
  List<JsonNode> values(String keyword) {
    return schemas.stream().filter(s -> s.has(keyword)).map(s -> s.get(keyword)).toList();
  }

  /** One conjunction for each branch of the first union. */
  List<Conjunction> branches() {
    Conjunction rest = new Conjunction(flat, schemas, unions.subList(1, unions.size()));
    return unions.get(0).valueStream().map(branch -> rest.with(List.of(branch))).toList();
  }

  /** The kinds that {@code type}, {@code enum} and {@code const} allow. */
  Set<Kind> kinds() {
    Set<Kind> kinds = EnumSet.allOf(Kind.class);
    for (JsonNode schema : schemas) {
      if (schema.isBoolean()) {
        kinds.clear();
      } else if (schema.has("type")) {
        kinds.retainAll(Kind.named(schema.get("type")));
      }
    }
    Set<JsonNode> allowed = listed();
    if (allowed != null) {
      kinds.retainAll(allowed.stream().map(Kind::of).distinct().toList());
    }
    return kinds;
  }

  /** The values that {@code enum} and {@code const} allow; null if they allow any. */
  @Nullable Set<JsonNode> listed() {
    if (listed != null) {
      return listed;
    }
    List<Iterable<JsonNode>> lists = new ArrayList<>(values("enum"));
    values("const").forEach(value -> lists.add(List.of(value)));
    for (Iterable<JsonNode> list : lists) {
      Set<JsonNode> values = new LinkedHashSet<>();
      list.forEach(value -> values.add(Sameness.normal(value)));
      if (listed != null) {
        values.retainAll(listed);
      }
      listed = values;
    }
    return listed;
  }

  private Conjunction with(List<JsonNode> more) {
    Conjunction sum = new Conjunction(flat, new ArrayList<>(schemas), new ArrayList<>(unions));
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(schemas);
    more.forEach(schema -> sum.add(schema, seen));
    return sum;
  }

  private void add(JsonNode schema, Set<JsonNode> seen) {
    if (schema.booleanValue() || !seen.add(schema)) {
      return;
    }
    schemas.add(schema);
    if (schema.has("$ref")) {
      add(flat.target(schema), seen);
    }
    schema.path("allOf").forEach(part -> add(part, seen));
    for (String keyword : List.of("oneOf", "anyOf")) {
      if (schema.has(keyword)) {
        unions.add(schema.get(keyword));
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing by content would walk whole subschemas.
  public boolean equals(@Nullable Object other) {
    return other instanceof Conjunction that
        && schemas.size() == that.schemas.size()
        && unions.size() == that.unions.size()
        && IntStream.range(0, schemas.size()).allMatch(i -> schemas.get(i) == that.schemas.get(i));
  }

  @Override
  public int hashCode() {
    return schemas.stream().mapToInt(System::identityHashCode).reduce(0, (a, b) -> 31 * a + b);
  }
}
