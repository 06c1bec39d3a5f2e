package io.sluice.evolution;

import io.sluice.errors.Refusal;
import io.sluice.schema.Label;
import io.sluice.settings.Compatibility;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The refusal of a sound schema that its subject's {@code compatibility} keeps out. */
public final class BreakingChange extends Refusal {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN = 8;

  private BreakingChange(String message) {
    super(message);
  }

  /** Refuses a new version if its difference from a neighbour breaches the level. */
  public static void check(SchemaDiff diff, Compatibility compatibility, Label from, Label to) {
    List<Change> breaches = diff.breaches(compatibility);
    if (!breaches.isEmpty()) {
      throw new BreakingChange(
          "the subject has compatibility: %s, which these changes from version %s to %s break. Undo them, or relax the setting:%s%s"
              .formatted(
                  compatibility.name().toLowerCase(Locale.ROOT),
                  from,
                  to,
                  breaches.stream().limit(SHOWN).map(c -> "\n  " + c).collect(Collectors.joining()),
                  breaches.size() > SHOWN ? "\n  and " + (breaches.size() - SHOWN) + " more" : ""));
    }
  }

  @Override
  public Refusal within(String place) {
    return new BreakingChange(place + ": " + getMessage());
  }
}
