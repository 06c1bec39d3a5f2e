package io.sluice.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import io.sluice.events.Event;
import io.sluice.events.Origin;

/** Drafts one schema from events that are already at hand. */
public final class Sketch {
  private final TextReader reader = new TextReader();
  private final Shape shape = new Shape(new Shape.Budget());

  /**
   * Adds an event, unless it cannot be read.
   *
   * @param payload the JSON Pointer of the part that the schema is for
   */
  public void add(Origin origin, Event event, String payload) {
    Origin.Csv csv = origin.csv();
    JsonNode tree;
    try {
      tree = Samples.tree(event, csv);
    } catch (Refusal unreadable) {
      return;
    }
    if (csv != null) {
      shape.addRecord(tree, csv.delimiter() == ';', reader);
    } else if (!tree.at(payload).isMissingNode()) {
      shape.add(tree.at(payload), reader);
    }
  }

  /** A schema that all of them satisfy. */
  public ObjectNode schema() {
    return Drafter.schema(shape);
  }

  /** A schema as a file holds it. */
  public static String text(JsonNode schema) {
    return Drafter.text(schema);
  }
}
