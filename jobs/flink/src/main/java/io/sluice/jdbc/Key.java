package io.sluice.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** A place in a table's order: a cursor, and perhaps the rest of a row's primary key. */
record Key(@JsonValue List<Part> parts) {
  private static final Pattern INTEGER = Pattern.compile("[ti](0|-?[1-9][0-9]{0,17})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  Key {}

  /** A value as it is stored: a letter for its type, then its text. */
  record Part(@JsonValue String stored) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    Part {}

    static Part of(Object value) {
      if (value instanceof byte[] bytes) {
        return new Part("b" + HexFormat.of().formatHex(bytes));
      }
      return new Part(
          (value instanceof Double ? "r" : value instanceof Number ? "i" : "t") + value);
    }

    Serializable value() {
      String text = stored.substring(1);
      return switch (stored.charAt(0)) {
        case 'b' -> HexFormat.of().parseHex(text);
        case 'r' -> Double.valueOf(text);
        case 'i' -> Long.valueOf(text);
        default -> text;
      };
    }
  }

  Key cursor() {
    return new Key(parts.subList(0, 1));
  }

  List<Serializable> values() {
    return parts.stream().map(Part::value).toList();
  }

  /** A lone integer stands for itself, so that consecutive ones form runs. Others are hashed. */
  long fingerprint() {
    if (parts.size() == 1 && INTEGER.matcher(parts.get(0).stored()).matches()) {
      return Long.parseLong(parts.get(0).stored().substring(1));
    }
    StringBuilder all = new StringBuilder();
    parts.forEach(part -> all.append(part.stored().length()).append(':').append(part.stored()));
    UUID hash = UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8));
    return hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
  }
}
