package io.sluice.registry.contents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.schema.Label;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;

/** Says, as Confluent's clients do, that a {@code $ref} to {@code name} means one version. */
public record Reference(String name, String subject, Label version) {
  /** Rewrites each {@code $ref} that one of the references names. */
  static void pin(JsonNode body, List<Reference> references) {
    if (!references.isEmpty()) {
      pin(body, body.path("$id").asText(body.path("id").asText("")), references);
    }
  }

  private static void pin(JsonNode node, String base, List<Reference> references) {
    if (node instanceof ObjectNode object && object.path("$ref").isTextual()) {
      String ref = object.get("$ref").asText();
      String target = ref.replaceFirst("(?s)#.*", "");
      references.stream()
          .filter(reference -> !target.isEmpty() && reference.isAt(target, base))
          .findFirst()
          .ifPresent(found -> object.put("$ref", found.pinned() + ref.substring(target.length())));
    }
    node.forEach(child -> pin(child, base, references));
  }

  private boolean isAt(String target, String base) {
    return absolute(name.replaceFirst("#$", ""), base).equals(absolute(target, base));
  }

  private String pinned() {
    return "sluice:" + URLEncoder.encode(subject, UTF_8).replace("+", "%20") + "@" + version;
  }

  private static String absolute(String uri, String base) {
    try {
      return URI.create(base).resolve(uri).toString();
    } catch (IllegalArgumentException notUri) {
      return uri;
    }
  }
}
