package io.sluice.validation;

import io.sluice.json.Pointers;
import org.jspecify.annotations.Nullable;

/**
 * A keyword that a value breaks. Its message says what the schema asks, and quotes no value.
 *
 * @param node the value, or the object that lacks a field
 * @param missing the field that is lacking
 * @param closest for a value that matches no branch, what kept it from the nearest one
 */
public record Problem(
    int node,
    @Nullable String missing,
    String keyword,
    String demand,
    Object detail,
    @Nullable Problem closest) {

  public String path(Pointers pointers) {
    return missing == null ? pointers.of(node) : Pointers.append(pointers.of(node), missing);
  }

  public String message(Pointers pointers) {
    Problem cause = closest;
    if (cause == null) {
      return demand + detail;
    }
    while (cause.closest != null) {
      cause = cause.closest;
    }
    String path = cause.path(pointers);
    return "%s%s; for the nearest, %s %s"
        .formatted(
            demand, detail, path.equals(path(pointers)) ? "it" : path, cause.message(pointers));
  }
}
