package io.sluice.catalog;

import static org.apache.iceberg.CatalogProperties.CATALOG_IMPL;
import static org.apache.iceberg.CatalogProperties.FILE_IO_IMPL;
import static org.apache.iceberg.CatalogProperties.URI;
import static org.apache.iceberg.CatalogProperties.WAREHOUSE_LOCATION;
import static org.apache.iceberg.CatalogUtil.ICEBERG_CATALOG_TYPE;

import io.sluice.errors.Names;
import io.sluice.errors.Refusal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/**
 * A catalog's name and Iceberg properties, with every default filled in.
 *
 * @param folder where the default catalog's database lies; null for any other catalog
 */
public record CatalogSettings(String name, Map<String, String> properties, @Nullable Path folder) {
  /** The default catalog's file. */
  public static final String DATABASE = "catalog.db";

  private static final String NAME = "name";
  private static final String REST = "rest";
  private static final String JDBC = "jdbc";
  private static final List<String> TYPES = List.of(REST, JDBC);

  /** Settings that name no catalog, such as a warehouse alone, amend the default one. */
  public static CatalogSettings of(String lakeFolder, Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    Path folder = null;
    if (!all.containsKey(CATALOG_IMPL)) {
      if (!all.containsKey(URI) && all.getOrDefault(ICEBERG_CATALOG_TYPE, JDBC).equals(JDBC)) {
        folder = Path.of(lakeFolder).toAbsolutePath().normalize();
        all.put(URI, "jdbc:sqlite:" + folder.resolve(DATABASE).toUri());
        all.putIfAbsent(WAREHOUSE_LOCATION, folder.resolve("warehouse").toString());
      }
      all.putIfAbsent(
          ICEBERG_CATALOG_TYPE, all.getOrDefault(URI, "").startsWith("jdbc:") ? JDBC : REST);
      check(all);
    }
    if (all.getOrDefault(URI, "").startsWith("jdbc:sqlite:")) {
      all.putIfAbsent("jdbc.journal_mode", "WAL");
      all.putIfAbsent("jdbc.busy_timeout", "60000");
      all.putIfAbsent("clients", "12");
      // Other clients, pyiceberg among them, expect this layout.
      all.putIfAbsent("jdbc.schema-version", "V1");
    }
    all.putIfAbsent(FILE_IO_IMPL, LakeFileIO.class.getName());
    all.putIfAbsent("http-client.type", "urlconnection");
    // Some S3-compatible stores now and then reject an upload whose checksum trails its chunks.
    all.putIfAbsent("s3.chunked-encoding-enabled", "false");
    String name = all.remove(NAME);
    return new CatalogSettings(name == null ? "lake" : name, Map.copyOf(all), folder);
  }

  /**
   * The folder or URL that holds the tables, if files may be written there beside them. A REST
   * catalog may grant access to nothing but each table's own location.
   */
  @Nullable String warehouse() {
    String warehouse = properties.get(WAREHOUSE_LOCATION);
    return warehouse != null && JDBC.equals(properties.get(ICEBERG_CATALOG_TYPE))
        ? LocationUtil.stripTrailingSlash(warehouse)
        : null;
  }

  /** Leaves the properties out, since they hold secrets. */
  @Override
  public String toString() {
    return name;
  }

  private static void check(Map<String, String> all) {
    String type = all.getOrDefault(ICEBERG_CATALOG_TYPE, JDBC);
    if (!TYPES.contains(type)) {
      throw new Refusal(
          "catalog: "
              + Names.unknown("type", type, TYPES)
              + " For another kind, put its jars on the class path and name it in 'catalog-impl'.");
    }
    for (String key : type.equals(JDBC) ? List.of(URI, WAREHOUSE_LOCATION) : List.of(URI)) {
      if (all.getOrDefault(key, "").isBlank()) {
        throw new Refusal("catalog: a %s catalog needs '%s'".formatted(type, key));
      }
    }
    String warehouse = all.getOrDefault(WAREHOUSE_LOCATION, "");
    if (type.equals(JDBC) && !warehouse.contains(":/") && !Path.of(warehouse).isAbsolute()) {
      throw new Refusal("catalog: 'warehouse' must be an absolute path or a URL: " + warehouse);
    }
  }
}
