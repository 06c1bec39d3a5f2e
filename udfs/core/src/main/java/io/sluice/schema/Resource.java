package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document, or a part of one that has its own id: the scope of a base URI and of anchors. */
final class Resource {
  /** The dynamic anchor that {@code $recursiveAnchor} sets. */
  static final String RECURSIVE = "";

  private final DocumentIndex document;
  private final Address address;
  private final Dialect dialect;
  private final Subschema root;
  private final Map<String, Subschema> anchors = new HashMap<>();
  private final Map<String, Subschema> dynamicAnchors = new HashMap<>();

  Resource(
      DocumentIndex document,
      Address address,
      Dialect dialect,
      JsonNode node,
      @Nullable Subschema parent,
      String token) {
    this.document = document;
    this.address = address;
    this.dialect = dialect;
    this.root = new Subschema(node, this, parent, token);
  }

  DocumentIndex document() {
    return document;
  }

  Address address() {
    return address;
  }

  Dialect dialect() {
    return dialect;
  }

  Subschema root() {
    return root;
  }

  Map<String, Subschema> dynamicAnchors() {
    return dynamicAnchors;
  }

  /** Records the anchors that a subschema of this resource sets. */
  void addAnchors(Subschema schema, String idFragment) {
    JsonNode node = schema.node();
    if (!idFragment.isEmpty()) {
      anchors.putIfAbsent(idFragment, schema);
    }
    if (node.path("$anchor").isTextual()) {
      anchors.putIfAbsent(node.get("$anchor").asText(), schema);
    }
    String dynamic = node.path("$dynamicAnchor").asText("");
    if (dialect == Dialect.DRAFT_2020_12 && !dynamic.isEmpty()) {
      anchors.putIfAbsent(dynamic, schema);
      dynamicAnchors.putIfAbsent(dynamic, schema);
    }
    if (dialect == Dialect.DRAFT_2019_09
        && schema == root
        && node.path("$recursiveAnchor").booleanValue()) {
      dynamicAnchors.put(RECURSIVE, schema);
    }
  }

  /** What a decoded fragment, a pointer or an anchor, names here; null if nothing. */
  @Nullable Subschema find(String fragment) {
    if (!fragment.isEmpty() && !fragment.startsWith("/")) {
      return anchors.get(fragment);
    }
    Subschema at = root;
    for (String key : Pointers.keys(fragment)) {
      at = at.at(key);
      if (at.node().isMissingNode()) {
        return null;
      }
    }
    return at;
  }
}
