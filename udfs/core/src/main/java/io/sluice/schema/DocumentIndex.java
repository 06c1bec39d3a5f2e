package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The resources and anchors of one document. Making it refuses nothing. */
final class DocumentIndex {
  private final SchemaDocument document;
  private final Address location;
  private final IdentityHashMap<JsonNode, Resource> byNode = new IdentityHashMap<>();
  private final Map<String, Resource> byId = new HashMap<>();
  private final Resource root;

  DocumentIndex(SchemaDocument document) {
    this.document = document;
    this.location = document.path() == null ? Address.FOLDER : Address.ofFile(document.path());
    JsonNode body = document.body();
    // At the root, either spelling of the keyword can only mean the document's id.
    String id = text(body, body.path("$id").isTextual() ? "$id" : "id");
    Address named = address(Address.FOLDER, id);
    Dialect dialect = dialect(body, document.fallback());
    root = new Resource(this, named == null ? location : named, dialect, body, null, "");
    if (named != null) {
      byId.put(named.toString(), root);
    }
    indexWithin(root.root(), id);
  }

  SchemaDocument document() {
    return document;
  }

  /** The document's file, or the schemas folder if it has none. */
  Address location() {
    return location;
  }

  Resource root() {
    return root;
  }

  Set<String> ids() {
    return byId.keySet();
  }

  @Nullable Resource withId(String id) {
    return byId.get(id);
  }

  /** The embedded resource that starts at this very node, if one does. */
  @Nullable Resource resourceAt(JsonNode node) {
    return byNode.get(node);
  }

  /** What messages call the document. */
  String name() {
    return Objects.requireNonNullElse(
        document.path(), Lookups.SCHEME + document.subject() + "@" + document.version());
  }

  Set<String> keys() {
    Set<String> keys = new TreeSet<>();
    ids().forEach(id -> keys.add(Lookups.id(id)));
    if (document.path() != null) {
      keys.add(Lookups.file(document.path()));
    }
    if (document.subject() != null && document.version() != null) {
      keys.add(Lookups.version(document.subject(), null));
      keys.add(Lookups.version(document.subject(), document.version()));
    }
    return keys;
  }

  private void index(Subschema schema) {
    JsonNode node = schema.node();
    if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        index(new Subschema(node.get(i), schema.resource(), schema, Integer.toString(i)));
      }
    } else if (node.isObject()) {
      Resource outer = schema.resource();
      Dialect dialect = dialect(node, outer.dialect());
      boolean hidden = node.has("$ref") && !dialect.atLeast(Dialect.DRAFT_2019_09);
      String id = hidden ? "" : text(node, dialect == Dialect.DRAFT_4 ? "id" : "$id");
      Address named = address(outer.address(), id);
      if (named == null || (named.equals(outer.address()) && !Address.fragment(id).isEmpty())) {
        indexWithin(schema, id);
      } else {
        Resource inner = new Resource(this, named, dialect, node, schema.parent(), schema.token());
        byNode.put(node, inner);
        byId.putIfAbsent(named.toString(), inner);
        indexWithin(inner.root(), id);
      }
    }
  }

  private void indexWithin(Subschema schema, String id) {
    schema.resource().addAnchors(schema, Address.fragment(id));
    for (var entry : schema.node().properties()) {
      if (Keywords.WITH_SCHEMAS.contains(entry.getKey())) {
        index(schema.at(entry.getKey()));
      } else if (Keywords.WITH_NAMES.contains(entry.getKey())) {
        Subschema named = schema.at(entry.getKey());
        for (var member : entry.getValue().properties()) {
          index(named.at(member.getKey()));
        }
      }
    }
  }

  private static @Nullable Address address(Address base, String id) {
    String name = Address.withoutFragment(id);
    return name.isEmpty() ? null : base.resolve(name);
  }

  private static Dialect dialect(JsonNode schema, Dialect otherwise) {
    String uri = text(schema, "$schema");
    return uri.isEmpty()
        ? otherwise
        : Objects.requireNonNullElse(Dialect.declaredBy(uri), otherwise);
  }

  private static String text(JsonNode schema, String keyword) {
    return Objects.requireNonNullElse(schema.path(keyword).textValue(), "");
  }
}
