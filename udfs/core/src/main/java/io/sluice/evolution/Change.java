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

  /** Such as {@code /amount: was integer, now number (breaks readers)}. */
  @Override
  public String toString() {
    String who =
        breaksProducers && breaksReaders
            ? "producers and readers"
            : breaksProducers ? "producers" : "readers";
    return (pointer.isEmpty() ? "the event" : pointer)
        + ": "
        + description
        + (breaksProducers || breaksReaders ? " (breaks " + who + ")" : "");
  }
}
