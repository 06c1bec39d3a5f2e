package io.sluice.columns;

import io.sluice.schema.FlatSchema;
import io.sluice.settings.Limits;
import io.sluice.settings.Setting;
import io.sluice.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The columns of one revision.
 *
 * @param newSiblings a sentence for each sibling column that the table does not have yet
 * @param settings for the pointer to each field or element that has a column, its own settings
 */
public record Layout(
    List<Column> columns, List<String> newSiblings, Map<String, Settings> settings) {

  /**
   * Lays out a schema. With the result added to the history, the same columns come out.
   *
   * @param defaults the pipeline's block for every subject
   * @param subject the pipeline's block for this subject
   */
  public static Layout of(
      FlatSchema schema, Settings defaults, Settings subject, History history, Limits limits) {
    Typing typing =
        new Typing(
            new Shapes(schema, limits), subject.get(Setting.FIELDS, Map.of()), history.nearest());
    Slot root = typing.root(defaults, subject);
    List<String> newSiblings = new ArrayList<>();
    List<Column> columns = Naming.columns(root, history, newSiblings);
    Map<String, Settings> settings = new LinkedHashMap<>();
    collect(root, settings);
    return new Layout(columns, List.copyOf(newSiblings), settings);
  }

  private static void collect(Slot slot, Map<String, Settings> settings) {
    settings.put(slot.pointer, slot.own);
    slot.children.forEach(child -> collect(child, settings));
  }
}
