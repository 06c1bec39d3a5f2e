package io.sluice.casts;

import io.sluice.columns.ColumnType;
import io.sluice.settings.CastSettings;

/** Reads values as their columns' types. */
public final class Caster {
  public Caster(CastSettings settings) {}

  public static void check(CastSettings settings) {}

  public boolean isPlaceholder(String text) {
    throw new UnsupportedOperationException();
  }

  public Cast cast(ColumnType target, Literal kind, String text, boolean semicolonFile) {
    throw new UnsupportedOperationException();
  }
}
