package io.sluice.settings;

import io.sluice.schema.Label;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a revision does with events that do not conform, with every default filled in.
 *
 * @param allowUndeclared whether undeclared fields pass even where the schema forbids them
 * @param judgeAs for a version that events name, the version that they are held to
 * @param partitionBy further partition fields, as column paths or transforms such as {@code
 *     day(ts)}
 */
public record Policies(
    Action onUncastable,
    Action onUnknownSchema,
    Action onViolation,
    boolean allowUndeclared,
    Map<Label, Label> judgeAs,
    List<String> partitionBy)
    implements Serializable {
  public static final Policies DEFAULT =
      new Policies(Action.SIDELINE, Action.SIDELINE, Action.FLAG, false, Map.of(), List.of());

  /** Where an event goes. */
  public enum Action {
    FLAG,
    SIDELINE
  }
}
