package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A value in a schema document, with its place there and the resource that it belongs to. */
final class Subschema {
  private final JsonNode node;
  private final Resource resource;
  private final @Nullable Subschema parent;
  private final String token;

  Subschema(JsonNode node, Resource resource, @Nullable Subschema parent, String token) {
    this.node = node;
    this.resource = resource;
    this.parent = parent;
    this.token = token;
  }

  JsonNode node() {
    return node;
  }

  Resource resource() {
    return resource;
  }

  @Nullable Subschema parent() {
    return parent;
  }

  /** The key or position that leads here from the parent. */
  String token() {
    return token;
  }

  /** The member or element with this key or position, whose node is missing if there is none. */
  Subschema at(String key) {
    JsonNode child = node.isArray() ? node.path(NumberUtils.toInt(key, -1)) : node.path(key);
    Resource own = resource.document().resourceAt(child);
    return new Subschema(child, own == null ? resource : own, this, key);
  }

  /** A refusal that names this place. */
  SchemaRefusal refusal(String problem) {
    Deque<String> tokens = new ArrayDeque<>();
    for (Subschema at = this; at.parent != null; at = at.parent) {
      tokens.push(Pointers.append("", at.token));
    }
    return new SchemaRefusal(resource.document(), String.join("", tokens), problem);
  }

  /** A fault at one place of a document. */
  static final class SchemaRefusal extends Refusal {
    private static final long serialVersionUID = 1L;

    private final transient DocumentIndex document;

    private SchemaRefusal(DocumentIndex document, String pointer, String problem) {
      super(pointer.isEmpty() ? problem : "at " + Pointers.abbreviate(pointer) + ": " + problem);
      this.document = document;
    }

    /** This refusal, which names its document if that is not the one that was asked for. */
    Refusal seenFrom(DocumentIndex root) {
      return document == root ? this : within("in " + document.name() + ", which it references");
    }
  }
}
