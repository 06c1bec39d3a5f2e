package io.sluice.cli.sideline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.identify.Identifier;
import io.sluice.identify.Identify;
import io.sluice.json.JsonText;
import io.sluice.lake.SidelineEntry;
import io.sluice.revision.Revisions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words an event for a person, with the value that stopped it between marks. */
final class Marker {
  private static final String OPEN = ">>>";
  private static final String CLOSE = "<<<";

  /** How much is shown of the value, and on each side of it. */
  private static final int CONTEXT = 600;

  private static final JsonFactory JSON = new JsonFactory();

  private Marker() {}

  static String of(SidelineEntry entry, Identify identify) {
    Event event = entry.sidelined().event();
    Origin.Csv csv = entry.sidelined().origin().csv();
    String path = entry.cause().path();
    List<String> cells = event.cells();
    if (csv != null && cells != null) {
      return record(csv.header(), cells, path);
    }
    int prefix = new Identifier(identify, new Revisions(), () -> {}).prefixLength(event);
    String text = new String(event.bytes(), event.start() + prefix, event.length() - prefix, UTF_8);
    return path == null
        ? head(text)
        : identify.ways().stream()
            .map(way -> way instanceof Identify.Named named ? named.payload() : "")
            .flatMap(payload -> mark(text, payload + path).stream())
            .findFirst()
            .orElse(head(text));
  }

  private static String record(List<String> header, List<String> cells, @Nullable String path) {
    String field = path == null ? null : JsonPointer.compile(path).getMatchingProperty();
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < Math.min(header.size(), cells.size()); i++) {
      String cell = JsonText.shorten(cells.get(i));
      parts.add(
          header.get(i)
              + ": "
              + (header.get(i).equalsIgnoreCase(field) ? OPEN + cell + CLOSE : cell));
    }
    return String.join(" | ", parts);
  }

  /** Empty if the text has no value at the pointer. */
  private static Optional<String> mark(String text, String pointer) {
    try (JsonParser json = JSON.createParser(text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if ((token.isScalarValue() || token.isStructStart())
            && json.getParsingContext().pathAsPointer().toString().equals(pointer)) {
          int start = (int) json.currentTokenLocation().getCharOffset();
          json.skipChildren().finishToken();
          int end =
              token.isNumeric()
                  ? start + json.getTextLength()
                  : (int) json.currentLocation().getCharOffset();
          return Optional.of(
              tail(text.substring(0, start))
                  + OPEN
                  + head(text.substring(start, end))
                  + CLOSE
                  + head(text.substring(end)));
        }
      }
      return Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  private static String head(String text) {
    return text.length() <= CONTEXT ? text : text.substring(0, CONTEXT) + "…";
  }

  private static String tail(String text) {
    return text.length() <= CONTEXT ? text : "…" + text.substring(text.length() - CONTEXT);
  }
}
