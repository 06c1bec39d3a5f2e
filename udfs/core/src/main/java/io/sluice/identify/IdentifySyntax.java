package io.sluice.identify;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import io.sluice.identify.Identify.Part;
import io.sluice.identify.Identify.Piece;
import io.sluice.identify.Identify.Piece.Kind;
import io.sluice.identify.Identify.Way;
import io.sluice.schema.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the forms of the {@code identify} setting. */
final class IdentifySyntax {
  private static final List<String> ORIGINS =
      List.of("field", "header", "topic", "path", "template");
  private static final Pattern TEMPLATE =
      Pattern.compile("\\{(field|header):([^{}]+)}|\\{(topic|path)}|([^{]+)|\\{");
  private static final Pattern POINTER = Pattern.compile("(/([^/~]|~[01])*+)*+");
  private static final String EXAMPLE = "{subject: {field: /kind}, version: {field: /version}}";

  private IdentifySyntax() {}

  static Identify parse(JsonNode setting) {
    List<Way> ways =
        (setting.isArray() ? setting.valueStream() : Stream.of(setting))
            .map(IdentifySyntax::way)
            .toList();
    if (ways.isEmpty()) {
      throw new Refusal("identify is an empty list: write, for example, " + EXAMPLE);
    }
    return new Identify(ways, setting.toString());
  }

  private static Way way(JsonNode node) {
    if (node.asText().equals("confluent")) {
      return new Identify.Confluent();
    }
    if (!node.isObject()) {
      throw new Refusal("identify takes confluent, or a mapping such as " + EXAMPLE);
    }
    refuseUnknownKeys(node, "pattern", "subject", "version", "payload");
    Part both = drawn(node);
    NamePattern pattern = both == null ? null : both.pattern();
    if (both != null && pattern == null) {
      throw new Refusal(
          "identify needs a pattern to split its text, such as pattern: \"{subject}/{version}\"");
    }
    Part subject = part(node, "subject", pattern != null && pattern.hasSubject() ? both : null);
    Part version = part(node, "version", pattern != null && pattern.hasVersion() ? both : null);
    String label = version.literal();
    if (label != null
        && !List.of(Identify.LATEST, Identify.BY_HEADER).contains(label)
        && Label.tryParse(label) == null) {
      throw new Refusal(
          "version '" + label + "' is not a label such as 2 or 1.4.0, latest or by_header");
    }
    String payload = node.has("payload") ? pointer(node.get("payload").asText()) : "";
    return new Identify.Named(subject, version, payload);
  }

  private static Part part(JsonNode way, String name, @Nullable Part fromPattern) {
    JsonNode node = way.get(name);
    if (node == null) {
      if (fromPattern == null) {
        throw new Refusal(
            "identify does not say where the %s comes from: add %s: {field: /NAME} or %s: %s"
                .formatted(name, name, name, name.equals("subject") ? "NAME" : "latest"));
      }
      return fromPattern;
    }
    if (fromPattern != null) {
      throw new Refusal("identify gives the " + name + " twice, as a key and in the pattern");
    }
    if (node.isValueNode() && !node.isNull() && !node.asText().isEmpty()) {
      return new Part(template(node.asText()), null);
    }
    refuseUnknownKeys(node, "pattern");
    Part part = drawn(node);
    if (part == null) {
      throw new Refusal(name + " takes text, or one of: " + String.join(", ", ORIGINS));
    }
    NamePattern pattern = part.pattern();
    if (pattern != null && !pattern.toString().contains("{" + name + "}")) {
      throw new Refusal("the pattern of the " + name + " needs {" + name + "}");
    }
    return part;
  }

  /** The text that a mapping draws from the event, or null if it names no origin. */
  private static @Nullable Part drawn(JsonNode node) {
    List<String> origins = ORIGINS.stream().filter(node::has).toList();
    if (origins.size() > 1) {
      throw new Refusal("identify takes only one of " + String.join(" and ", origins));
    }
    String pattern = node.has("pattern") ? node.get("pattern").asText() : null;
    if (origins.isEmpty()) {
      if (pattern != null) {
        throw new Refusal("a pattern needs text to match: one of " + String.join(", ", ORIGINS));
      }
      return null;
    }
    String origin = origins.get(0);
    String argument = node.get(origin).asText();
    if (pattern == null && argument.contains("{") && List.of("topic", "path").contains(origin)) {
      pattern = argument;
    }
    return new Part(
        origin.equals("template") ? template(argument) : List.of(piece(origin, argument)),
        pattern == null ? null : NamePattern.of(pattern));
  }

  private static List<Piece> template(String text) {
    List<Piece> pieces = new ArrayList<>();
    Matcher matcher = TEMPLATE.matcher(text);
    while (matcher.find()) {
      if (matcher.group(1) != null) {
        pieces.add(piece(matcher.group(1), matcher.group(2)));
      } else if (matcher.group(3) != null) {
        pieces.add(piece(matcher.group(3), ""));
      } else if (matcher.group(4) != null) {
        pieces.add(new Piece(Kind.LITERAL, matcher.group()));
      } else {
        throw new Refusal(
            "the template \""
                + text
                + "\" may hold only {field:/POINTER}, {header:NAME}, {topic} and {path}");
      }
    }
    return List.copyOf(pieces);
  }

  private static Piece piece(String origin, String argument) {
    Kind kind = Kind.valueOf(origin.toUpperCase(Locale.ROOT));
    return switch (kind) {
      case FIELD -> new Piece(kind, pointer(argument));
      case HEADER, LITERAL -> new Piece(kind, argument);
      case TOPIC, PATH -> new Piece(kind, "");
    };
  }

  private static String pointer(String text) {
    if (!POINTER.matcher(text).matches()) {
      throw new Refusal(
          "'" + text + "' is not a JSON Pointer: start each key with /, as in /meta/kind");
    }
    return text;
  }

  private static void refuseUnknownKeys(JsonNode node, String... others) {
    List<String> known = Stream.concat(ORIGINS.stream(), Stream.of(others)).toList();
    node.fieldNames()
        .forEachRemaining(
            key -> {
              if (!known.contains(key)) {
                throw new Refusal(Names.unknown("key", key, known));
              }
            });
  }
}
