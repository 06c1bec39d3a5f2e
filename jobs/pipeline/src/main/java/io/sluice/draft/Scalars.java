package io.sluice.draft;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.columns.ColumnType;
import io.sluice.draft.TextReader.Kind;
import io.sluice.draft.TextReader.Reading;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The strings, numbers and booleans seen at one place, and the narrowest type that loses none. */
final class Scalars {
  private static final int DECIMAL_DIGITS = ColumnType.Decimal.PRECISION;
  private static final int MAX_PLACEHOLDERS = 10;
  private static final BigDecimal LONG_MAX = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.NUMBER);

  private final Set<String> jsonTypes = new TreeSet<>();
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Set<String> placeholders = new LinkedHashSet<>();
  private boolean cells;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;
  private long wholeDigits;
  private long scale;

  void add(JsonNode value, TextReader reader) {
    if (value.isTextual()) {
      jsonTypes.add("string");
      addText(value.textValue(), false, reader);
    } else if (value.isBoolean()) {
      jsonTypes.add("boolean");
      kinds.add(Kind.BOOLEAN);
    } else {
      jsonTypes.add("number");
      kinds.add(value.isIntegralNumber() ? Kind.INTEGER : Kind.NUMBER);
      measure(value.decimalValue());
    }
  }

  void addCell(String cell, boolean semicolons, TextReader reader) {
    cells = true;
    addText(cell, semicolons, reader);
  }

  void keepAsText() {
    kinds.add(Kind.TEXT);
  }

  /** Whether the drafted type reads some of the texts as no value. */
  boolean hasMissingValues() {
    return !placeholders.isEmpty() && narrow(JsonNodeFactory.instance.objectNode()) != null;
  }

  /** Types that take every value with no cast. */
  List<String> typesAsSent() {
    Set<String> types = new TreeSet<>(jsonTypes);
    if (cells) {
      types.add("string");
    }
    return List.copyOf(types);
  }

  /** Gives the types, and puts the keywords that go with them. */
  List<String> describe(ObjectNode keywords) {
    String type = narrow(keywords);
    if (type != null) {
      if (!placeholders.isEmpty()) {
        placeholders.forEach(keywords.withObjectProperty("x-sluice").putArray("placeholders")::add);
      }
      return List.of(type);
    }
    List<String> types = typesAsSent();
    if (types.equals(List.of("number"))) {
      keywords.put(
          "$comment", "No numeric column holds all of the values, so this is stored as JSON.");
      return List.of("number", "string");
    }
    if (types.equals(List.of("string")) && !kinds.contains(Kind.TEXT)) {
      if (kinds.contains(Kind.UNCLEAR_NUMBER)) {
        keywords.put("$comment", "For a number, set the type, and locale or unit in x-sluice.");
      } else if (kinds.contains(Kind.UNCLEAR_TIME)) {
        keywords.put(
            "$comment",
            "For a date or time, set the format, and date_format or time_zone in x-sluice.");
      }
    }
    return types;
  }

  /** The one type that every value can be read as, or null if there is none but plain text. */
  private @Nullable String narrow(ObjectNode keywords) {
    if (kinds.equals(Set.of(Kind.DATE_TIME)) || kinds.equals(Set.of(Kind.DATE))) {
      keywords.put("format", kinds.contains(Kind.DATE) ? "date" : "date-time");
      return "string";
    }
    // A producer that always quotes a value in JSON means it as text.
    if (kinds.isEmpty() || jsonTypes.equals(Set.of("string"))) {
      return null;
    }
    if (kinds.equals(Set.of(Kind.BOOLEAN))) {
      return "boolean";
    }
    if (!NUMBERS.containsAll(kinds)) {
      return null;
    }
    boolean whole = !kinds.contains(Kind.NUMBER);
    String type = whole ? "integer" : "number";
    if (whole ? fitsLong : fitsDouble) {
      return type;
    }
    // In a CSV, so long a row of digits is an identifier.
    if ((whole && jsonTypes.isEmpty()) || wholeDigits + scale > DECIMAL_DIGITS) {
      return null;
    }
    keywords
        .withObjectProperty("x-sluice")
        .put("column_type", "decimal(" + DECIMAL_DIGITS + "," + scale + ")");
    return type;
  }

  private void addText(String text, boolean semicolons, TextReader reader) {
    if (kinds.contains(Kind.TEXT)) {
      return;
    }
    if (reader.isPlaceholder(text)) {
      if (placeholders.size() < MAX_PLACEHOLDERS) {
        placeholders.add(text.strip());
      }
      return;
    }
    Reading reading = reader.read(text, semicolons);
    kinds.add(reading.kind());
    if (reading.number() != null) {
      measure(reading.number());
    }
  }

  private void measure(BigDecimal number) {
    wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
    fitsLong &= number.abs().compareTo(LONG_MAX) <= 0;
    if (fitsDouble) {
      double nearest = number.doubleValue();
      fitsDouble =
          Double.isFinite(nearest)
              && new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(number) == 0;
    }
  }
}
