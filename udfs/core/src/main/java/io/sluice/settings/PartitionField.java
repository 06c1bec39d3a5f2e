package io.sluice.settings;

import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of {@code partition_by}.
 *
 * @param source a field or column
 * @param width the number of buckets, or the width to truncate to; 0 for other transforms
 */
public record PartitionField(Transform transform, String source, int width) {
  private static final Pattern CALL = Pattern.compile("([A-Za-z]+)\\((.*)\\)");
  private static final Pattern WIDTH_FIRST =
      Pattern.compile("(?<width>[0-9]{1,9}) *,(?<source>.+)");
  private static final Pattern WIDTH_LAST = Pattern.compile("(?<source>.+), *(?<width>[0-9]{1,9})");

  /** Iceberg's partition transforms. */
  public enum Transform {
    IDENTITY,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    BUCKET,
    TRUNCATE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads {@code country}, {@code day(ts)}, {@code bucket(16, id)} and the like. */
  public static PartitionField parse(String text) {
    Matcher call = CALL.matcher(text.strip());
    if (!call.matches()) {
      return new PartitionField(Transform.IDENTITY, text.strip(), 0);
    }
    Transform transform = transform(call.group(1).toLowerCase(Locale.ROOT));
    String arguments = call.group(2).strip();
    if (transform != Transform.BUCKET && transform != Transform.TRUNCATE) {
      return new PartitionField(transform, arguments, 0);
    }
    for (Pattern form : List.of(WIDTH_FIRST, WIDTH_LAST)) {
      Matcher parts = form.matcher(arguments);
      if (parts.matches() && Integer.parseInt(parts.group("width")) > 0) {
        return new PartitionField(
            transform, parts.group("source").strip(), Integer.parseInt(parts.group("width")));
      }
    }
    throw new Refusal(
        "'%s' needs a number above 0 and a field, such as %s(16, id)".formatted(text, transform));
  }

  static List<PartitionField> parseAll(List<String> texts) {
    return texts.stream().map(PartitionField::parse).toList();
  }

  /** The form that {@link #parse} reads, and that revisions store. */
  @Override
  public String toString() {
    return transform == Transform.IDENTITY
        ? source
        : transform + "(" + (width == 0 ? "" : width + ", ") + source + ")";
  }

  private static Transform transform(String name) {
    for (Transform transform : Transform.values()) {
      if (name.equals(transform.toString()) || name.equals(transform + "s")) {
        return transform;
      }
    }
    throw new Refusal(
        Names.unknown(
            "transform", name, Arrays.stream(Transform.values()).map(String::valueOf).toList()));
  }
}
