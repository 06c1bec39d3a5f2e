package io.sluice.schema;

import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A draft of JSON Schema, oldest first. */
public enum Dialect {
  DRAFT_4("draft-04", "draft-04"),
  DRAFT_6("draft-06", "draft-06"),
  DRAFT_7("draft-07", "draft-07"),
  DRAFT_2019_09("2019-09", "draft/2019-09"),
  DRAFT_2020_12("2020-12", "draft/2020-12");

  private static final Pattern PREFIX = Pattern.compile("(?i)^(draft)?[-_/ ]?0?");

  private final String title;
  private final String address;

  Dialect(String title, String folder) {
    this.title = title;
    this.address = "json-schema.org/" + folder + "/schema";
  }

  /** The dialect called {@code draft-04}, {@code 2020-12} and so on, or by its metaschema's URI. */
  public static Dialect named(String name) {
    for (Dialect dialect : values()) {
      if (number(name).equals(number(dialect.title)) || declaredBy(name) == dialect) {
        return dialect;
      }
    }
    throw new Refusal(
        Names.unknown("dialect", name, Arrays.stream(values()).map(Dialect::toString).toList()));
  }

  /** The dialect that a value of {@code $schema} names; null if it is not a standard one. */
  public static @Nullable Dialect declaredBy(String uri) {
    String address = uri.strip().replaceAll("^https?://|#$", "");
    return Arrays.stream(values()).filter(d -> d.address.equals(address)).findAny().orElse(null);
  }

  boolean atLeast(Dialect other) {
    return compareTo(other) >= 0;
  }

  /** The name that {@link #named} reads. */
  @Override
  public String toString() {
    return title;
  }

  private static String number(String name) {
    return PREFIX.matcher(name).replaceFirst("");
  }
}
