package io.sluice.errors;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the refusal of a name that is not known. */
public final class Names {
  private Names() {}

  /** For example: {@code unknown key 'sorces'; did you mean 'sources'?} */
  public static String unknown(String kind, String name, Collection<String> known) {
    String lower = name.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return "unknown %s '%s'".formatted(kind, name)
        + known.stream()
            .min(
                Comparator.comparing((String candidate) -> !abbreviates(lower, candidate))
                    .thenComparing(candidate -> distance.apply(lower, candidate)))
            .map(nearest -> "; did you mean '" + nearest + "'?")
            .orElse("");
  }

  /** By edits alone, {@code int} is nearer to {@code string} than to {@code integer}. */
  private static boolean abbreviates(String name, String candidate) {
    return name.length() >= 3 && candidate.startsWith(name);
  }
}
