package io.sluice.lake;

import io.sluice.catalog.Fence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.ContentFileParser;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.util.JsonUtil;

/**
 * Data files that wait to be added to one table.
 *
 * @param uuid of the table that gave the files their field ids
 * @param files each in Iceberg's JSON form
 */
record TableFiles(String namespace, String name, String uuid, List<String> files) {

  static TableFiles of(TableIdentifier name, Table table, DataFile file) {
    return new TableFiles(
        name.namespace().toString(),
        name.name(),
        table.uuid().toString(),
        List.of(ContentFileParser.toJson(file, table.specs().get(file.specId()))));
  }

  /** One for each table. */
  static List<TableFiles> merge(Collection<TableFiles> parts) {
    Map<List<String>, TableFiles> byTable = new LinkedHashMap<>();
    for (TableFiles part : parts) {
      byTable
          .computeIfAbsent(
              List.of(part.namespace, part.name, part.uuid),
              key -> new TableFiles(part.namespace, part.name, part.uuid, new ArrayList<>()))
          .files
          .addAll(part.files);
    }
    return List.copyOf(byTable.values());
  }

  TableIdentifier identifier() {
    return TableIdentifier.of(namespace, name);
  }

  /** False for another table of the same name. */
  boolean belongTo(Table table) {
    return table.uuid().toString().equals(uuid);
  }

  void requireAboveFence(Table log) {
    for (String text : files) {
      String location = JsonUtil.parse(text, json -> JsonUtil.getString("file-path", json));
      Fence.requireAbove(log, UUID.fromString(uuid), location);
    }
  }

  List<DataFile> dataFiles(Table table) {
    return files.stream()
        .map(text -> JsonUtil.parse(text, json -> ContentFileParser.fromJson(json, table.specs())))
        .map(DataFile.class::cast)
        .toList();
  }
}
