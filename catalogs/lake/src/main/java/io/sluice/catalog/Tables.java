package io.sluice.catalog;

import io.sluice.errors.Failure;
import io.sluice.rows.Destination;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.jspecify.annotations.Nullable;

/**
 * An open catalog, which creates and evolves tables. Thread-safe. It keeps no table in memory, so
 * that any number can be written and a change by hand is seen at once.
 */
public final class Tables implements AutoCloseable {
  private static final Namespace ROOT = Namespace.of("sluice");
  private static final String FOLDER = "sluice.folder";

  private final CatalogSettings settings;
  private final Attempts attempts;
  private final Catalog catalog;

  /**
   * The specs made a table's default since the catalog was opened. Each is made so once only, or
   * versions with different settings would take turns at every commit.
   */
  private final Set<Map.Entry<TableIdentifier, List<PartitionTerm>>> adopted =
      ConcurrentHashMap.newKeySet();

  /** A table that can take a destination's rows, and how they are partitioned in it. */
  public record Ready(Table table, Partitions partitions) {}

  public Tables(CatalogSettings settings) {
    this.settings = settings;
    this.attempts = new Attempts(settings.properties());
    // DriverManager finds no driver by itself in a class loader below its own, such as Flink's.
    ServiceLoader.load(Driver.class, Tables.class.getClassLoader()).forEach(driver -> {});
    this.catalog = attempts.retried("open the catalog", () -> connect(settings));
    Path folder = settings.folder();
    if (folder != null) {
      try {
        attempts.retried("open the catalog", () -> requireUnmoved(folder));
      } catch (Failure e) {
        close();
        throw e;
      }
    }
  }

  public static TableIdentifier identifier(Destination destination) {
    return TableIdentifier.of(destination.namespace(), destination.table());
  }

  public Catalog catalog() {
    return catalog;
  }

  public Attempts attempts() {
    return attempts;
  }

  /** Where files may lie beside the tables; null if the catalog has no such place. */
  public @Nullable String warehouse() {
    return settings.warehouse();
  }

  public @Nullable Table find(TableIdentifier name) {
    try {
      return catalog.loadTable(name);
    } catch (NoSuchTableException e) {
      return null;
    }
  }

  /**
   * Creates the table, or adds what it lacks. Safe beside any number of others that do the same.
   *
   * @param properties those of a new table; a table that exists keeps its own
   */
  public Ready ensure(Destination destination, Map<String, String> properties) {
    TableIdentifier name = identifier(destination);
    List<PartitionTerm> terms = PartitionTerm.of(destination);
    return attempts.retried(
        "prepare the table " + name,
        () -> {
          Table table = find(name);
          if (table == null) {
            table = create(destination, terms, properties);
          }
          addColumns(table, destination);
          if (!adopted.contains(Map.entry(name, terms))
              || Partitions.find(table, terms).isEmpty()) {
            Partitions.evolve(table, terms);
            adopted.add(Map.entry(name, terms));
          }
          return new Ready(table, Partitions.find(table, terms).orElseThrow());
        });
  }

  /** A table that was loaded already, if it needs no change to take a destination's rows. */
  public static Optional<Ready> readyAsIs(Table table, Destination destination) {
    return extended(table, destination).sameSchema(table.schema())
        ? Partitions.find(table, PartitionTerm.of(destination))
            .filter(partitions -> partitions.spec().equals(table.spec()))
            .map(partitions -> new Ready(table, partitions))
        : Optional.empty();
  }

  @Override
  public void close() {
    if (catalog instanceof Closeable closeable) {
      attempts.once("close the catalog", closeable::close);
    }
  }

  private static Catalog connect(CatalogSettings settings) throws IOException {
    if (settings.folder() != null) {
      Files.createDirectories(settings.folder());
    }
    return CatalogUtil.buildIcebergCatalog(settings.name(), settings.properties(), null);
  }

  /** Iceberg's paths are absolute, so a copy of a lake would write into the original's files. */
  private boolean requireUnmoved(Path folder) throws IOException {
    createNamespace(ROOT, Map.of(FOLDER, folder.toString()));
    String home = ((SupportsNamespaces) catalog).loadNamespaceMetadata(ROOT).get(FOLDER);
    if (home != null && !(Files.exists(Path.of(home)) && Files.isSameFile(Path.of(home), folder))) {
      throw new Failure(
          ("the lake in %s was moved or copied from %s, where its tables still point. Use it from"
                  + " there, or delete this copy to load everything anew.")
              .formatted(folder, home));
    }
    return true;
  }

  private Table create(
      Destination destination, List<PartitionTerm> terms, Map<String, String> properties) {
    TableIdentifier name = identifier(destination);
    createNamespace(name.namespace(), Map.of());
    Schema schema =
        TableSchemas.extend(name.toString(), new Schema(), 0, destination.tableColumns());
    return catalog.createTable(name, schema, Partitions.initial(schema, terms), properties);
  }

  private void createNamespace(Namespace namespace, Map<String, String> properties) {
    if (catalog instanceof SupportsNamespaces namespaces
        && !namespaces.namespaceExists(namespace)) {
      // The REST client asks the map for null, on which the JDK's immutable maps throw.
      namespaces.createNamespace(namespace, new HashMap<>(properties));
    }
  }

  private static void addColumns(Table table, Destination destination) {
    Schema extended = extended(table, destination);
    if (!extended.sameSchema(table.schema())) {
      TableOperations operations = ((HasTableOperations) table).operations();
      operations.commit(operations.current(), operations.current().updateSchema(extended));
    }
  }

  private static Schema extended(Table table, Destination destination) {
    TableMetadata base = ((HasTableOperations) table).operations().current();
    return TableSchemas.extend(
        identifier(destination).toString(),
        base.schema(),
        base.lastColumnId(),
        destination.tableColumns());
  }
}
