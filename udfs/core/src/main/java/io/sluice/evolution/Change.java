package io.sluice.evolution;

import io.sluice.settings.Compatibility;

/**
 * One difference between an earlier and a later schema.
 *
 * @param pointer the field, with {@code *} for each element or undeclared member
 * @param breaksProducers whether the later schema may refuse an event that the earlier accepts
 * @param breaksReaders whether the later schema may accept an event that the earlier refuses
 */
public record Change(
    String pointer, String description, boolean breaksProducers, boolean breaksReaders) {

  public boolean breaches(Compatibility compatibility) {
    return switch (compatibility) {
      case NONE -> false;
      case BACKWARD -> breaksProducers;
      case FORWARD -> breaksReaders;
      case FULL -> breaksProducers || breaksReaders;
    };
  }

  /** The pointer, or words for the root. */
  public String place() {
    return pointer.isEmpty() ? "(the whole event)" : pointer;
  }

  /** Whom it breaks, in words; empty if nobody. */
  public String broken() {
    if (breaksProducers) {
      return breaksReaders ? "producers and readers" : "producers";
    }
    return breaksReaders ? "readers" : "";
  }

  /** Such as {@code /amount: was integer, now number (breaks readers)}. */
  @Override
  public String toString() {
    return place() + ": " + description + (broken().isEmpty() ? "" : " (breaks " + broken() + ")");
  }
}
