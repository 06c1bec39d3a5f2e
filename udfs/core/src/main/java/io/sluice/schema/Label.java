package io.sluice.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.sluice.errors.Refusal;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A version's label. Labels are equal and ordered part by part as numbers, so {@code 2}, {@code v2}
 * and {@code 2.0.0} are one version; each keeps its own spelling.
 */
public final class Label implements Comparable<Label>, Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_LENGTH = 64;
  private static final Pattern FORM = Pattern.compile("[vV]?[0-9]+([.-][0-9]+)*");
  private static final Pattern SEPARATOR = Pattern.compile("[.-]");

  private final String text;
  private final BigInteger[] parts;

  private Label(String text) {
    this.text = text;
    BigInteger[] all =
        SEPARATOR
            .splitAsStream(Character.isDigit(text.charAt(0)) ? text : text.substring(1))
            .map(BigInteger::new)
            .toArray(BigInteger[]::new);
    int length = all.length;
    while (length > 0 && all[length - 1].signum() == 0) {
      length--;
    }
    this.parts = Arrays.copyOf(all, length);
  }

  /** Returns null if the text is no label. */
  public static @Nullable Label tryParse(String text) {
    return text.length() <= MAX_LENGTH && FORM.matcher(text).matches() ? new Label(text) : null;
  }

  @JsonCreator
  public static Label of(String text) {
    Label label = tryParse(text);
    if (label == null) {
      throw new Refusal(
          "'" + text + "' is not a version: use numbers joined by . or -, such as 2 or 1.4.0");
    }
    return label;
  }

  /** The label after this one, in the same style: its last part plus one. */
  public Label next() {
    int start = text.length();
    while (start > 0 && Character.isDigit(text.charAt(start - 1))) {
      start--;
    }
    return of(text.substring(0, start) + new BigInteger(text.substring(start)).add(BigInteger.ONE));
  }

  /** One spelling for all equal labels, to key stored versions by. */
  public String canonical() {
    return parts.length == 0
        ? "0"
        : String.join(".", Arrays.stream(parts).map(BigInteger::toString).toList());
  }

  @Override
  public int compareTo(Label other) {
    return Arrays.compare(parts, other.parts);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Label label && Arrays.equals(parts, label.parts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(parts);
  }

  @JsonValue
  @Override
  public String toString() {
    return text;
  }
}
