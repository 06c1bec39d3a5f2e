package io.sluice.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen at one place in a subject's events, and the schema that all of it satisfies.
 * Its size is bounded whatever the events hold: what it leaves undeclared is still stored, as JSON.
 */
final class Shape {
  private static final int MAX_DEPTH = 16;

  /** An inner object with more keys than this is taken to have data for keys. */
  private static final int MAX_KEYS = 250;

  /** Columns in which 1.10 is not 1.1, and digits are not an amount. */
  private static final Pattern LABELS =
      Pattern.compile(
          "(?i)(?<![a-z])(version|release|zip|post ?code|postal|(tele)?phone)(?![a-z])");

  private final Budget budget;
  private final int depth;
  private final Scalars scalars = new Scalars();
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private @Nullable Shape items;
  private boolean freeForm;
  private long seen;
  private long nulls;
  private long objects;
  private long arrays;

  /** The fields that may yet be declared, over all of the shapes that share it. */
  static final class Budget {
    private int fields = 100_000;
  }

  Shape(Budget budget) {
    this(budget, 0);
  }

  private Shape(Budget budget, int depth) {
    this.budget = budget;
    this.depth = depth;
  }

  void add(JsonNode value, TextReader reader) {
    seen++;
    if (value.isNull()) {
      nulls++;
    } else if (value.isObject()) {
      objects++;
      for (Map.Entry<String, JsonNode> entry : value.properties()) {
        Shape field = field(entry.getKey());
        if (field != null) {
          field.add(entry.getValue(), reader);
        }
      }
    } else if (value.isArray()) {
      arrays++;
      if (depth < MAX_DEPTH) {
        for (JsonNode item : value) {
          items = items == null ? new Shape(budget, depth + 1) : items;
          items.add(item, reader);
        }
      }
    } else {
      scalars.add(value, reader);
    }
  }

  /** Adds a CSV record, as an object of texts. An empty cell is no value. */
  void addRecord(JsonNode record, boolean semicolons, TextReader reader) {
    seen++;
    objects++;
    for (Map.Entry<String, JsonNode> cell : record.properties()) {
      Shape field = field(nameOf(cell.getKey()));
      if (field != null && !cell.getValue().asText().isEmpty()) {
        field.seen++;
        field.scalars.addCell(cell.getValue().asText(), semicolons, reader);
        if (field.seen == 1 && LABELS.matcher(cell.getKey()).find()) {
          field.scalars.keepAsText();
        }
      }
    }
  }

  long seen() {
    return seen;
  }

  ObjectNode schema() {
    return schema(false);
  }

  /** In a list, a placeholder becomes a null in place, which the schema must then allow. */
  private ObjectNode schema(boolean inList) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (seen == 0) {
      return schema.put("type", "string").put("$comment", "Empty in every sample.");
    }
    if (seen == nulls) {
      return schema.put("$comment", "Only null was seen, so this is stored as JSON.");
    }
    boolean nullable = nulls > 0;
    List<String> types = new ArrayList<>();
    if (objects > 0) {
      types.add("object");
    }
    if (arrays > 0) {
      types.add("array");
    }
    ObjectNode details = schema.objectNode();
    if (seen == objects + nulls) {
      describeFields(details);
    } else if (seen == arrays + nulls) {
      if (items != null) {
        details.set("items", items.schema(true));
      }
    } else if (types.isEmpty() && depth > 0) {
      types.addAll(scalars.describe(details));
      nullable |= inList && scalars.hasMissingValues();
    } else {
      types.addAll(scalars.typesAsSent());
    }
    if (nullable) {
      types.add("null");
    }
    if (types.size() == 1) {
      schema.put("type", types.get(0));
    } else {
      types.forEach(schema.putArray("type")::add);
    }
    return schema.setAll(details);
  }

  private void describeFields(ObjectNode schema) {
    if (fields.isEmpty()) {
      return;
    }
    ArrayNode required = schema.arrayNode();
    ObjectNode properties = schema.objectNode();
    fields.forEach(
        (name, field) -> {
          properties.set(name, field.schema());
          if (field.seen == objects && !field.scalars.hasMissingValues()) {
            required.add(name);
          }
        });
    if (!required.isEmpty()) {
      schema.set("required", required);
    }
    schema.set("properties", properties);
  }

  /** Headers match ignoring case. */
  private String nameOf(String heading) {
    return fields.containsKey(heading)
        ? heading
        : fields.keySet().stream().filter(heading::equalsIgnoreCase).findFirst().orElse(heading);
  }

  private @Nullable Shape field(String name) {
    Shape field = fields.get(name);
    if (field != null || freeForm || depth >= MAX_DEPTH || budget.fields == 0) {
      return field;
    }
    if (depth > 0 && fields.size() == MAX_KEYS) {
      freeForm = true;
      fields.clear();
      return null;
    }
    if (fields.size() == 4 * MAX_KEYS) {
      return null;
    }
    budget.fields--;
    field = new Shape(budget, depth + 1);
    fields.put(name, field);
    return field;
  }
}
