package io.sluice.bench;

import com.ethlo.time.ITU;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** How the stock job maps a JSON Schema to Iceberg types, and Jackson trees to Flink rows. */
final class StockRows {
  private StockRows() {}

  static List<NestedField> fields(JsonNode schema, IntSupplier ids) {
    List<NestedField> fields = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
      fields.add(NestedField.optional(ids.getAsInt(), field.getKey(), type(field.getValue(), ids)));
    }
    return fields;
  }

  private static Type type(JsonNode schema, IntSupplier ids) {
    return switch (schema.path("type").asText()) {
      case "object" -> Types.StructType.of(fields(schema, ids));
      case "array" -> Types.ListType.ofOptional(ids.getAsInt(), type(schema.path("items"), ids));
      case "integer" -> Types.LongType.get();
      case "number" -> Types.DoubleType.get();
      case "boolean" -> Types.BooleanType.get();
      default ->
          schema.path("format").asText().equals("date-time")
              ? Types.TimestampType.withZone()
              : Types.StringType.get();
    };
  }

  /** A converter that is built once for a type, so that no event looks at the type again. */
  static Function<JsonNode, GenericRowData> rows(List<NestedField> fields) {
    String[] names = fields.stream().map(NestedField::name).toArray(String[]::new);
    Converter[] converters =
        fields.stream().map(field -> converter(field.type())).toArray(Converter[]::new);
    return object -> {
      GenericRowData row = new GenericRowData(names.length);
      for (int i = 0; i < names.length; i++) {
        row.setField(i, converters[i].orNull(object.get(names[i])));
      }
      return row;
    };
  }

  private interface Converter {
    Object convert(JsonNode value);

    default @Nullable Object orNull(@Nullable JsonNode value) {
      return value == null || value.isNull() ? null : convert(value);
    }
  }

  private static Converter converter(Type type) {
    return switch (type.typeId()) {
      case STRUCT -> rows(type.asStructType().fields())::apply;
      case LIST -> list(converter(type.asListType().elementType()));
      case LONG -> JsonNode::longValue;
      case DOUBLE -> JsonNode::doubleValue;
      case BOOLEAN -> JsonNode::booleanValue;
      case TIMESTAMP ->
          value -> TimestampData.fromInstant(ITU.parseDateTime(value.asText()).toInstant());
      default -> value -> StringData.fromString(value.asText());
    };
  }

  private static Converter list(Converter element) {
    return array -> {
      Object[] values = new Object[array.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = element.orNull(array.get(i));
      }
      return new GenericArrayData(values);
    };
  }
}
