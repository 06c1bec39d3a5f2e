package io.sluice.crash;

import io.sluice.catalog.CatalogSettings;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** A JDBC catalog in which a trap can take over one commit. */
final class TrappedCatalog extends JdbcCatalog {
  private final Queue<Trap> traps = new ConcurrentLinkedQueue<>();

  private record Trap(
      Predicate<Commit> prey, Consumer<Commit> instead, CompletableFuture<Commit> sprung) {}

  TrappedCatalog(CatalogSettings settings) {
    initialize(settings.name(), settings.properties());
  }

  /** Hands the next commit that matches to {@code instead}. The future is done when that is. */
  CompletableFuture<Commit> trap(Predicate<Commit> prey, Consumer<Commit> instead) {
    Trap trap = new Trap(prey, instead, new CompletableFuture<>());
    traps.add(trap);
    return trap.sprung;
  }

  Stream<Table> tables() {
    return listNamespaces().stream()
        .flatMap(namespace -> listTables(namespace).stream())
        .map(super::loadTable);
  }

  @Override
  public Table loadTable(TableIdentifier name) {
    BaseTable table = (BaseTable) super.loadTable(name);
    return new BaseTable(new Operations(name.toString(), table.operations()), table.name());
  }

  private void offer(Commit commit) {
    for (Trap trap : List.copyOf(traps)) {
      if (trap.prey.test(commit) && traps.remove(trap)) {
        try {
          trap.instead.accept(commit);
        } finally {
          trap.sprung.complete(commit);
        }
        return;
      }
    }
    commit.land();
  }

  private final class Operations implements TableOperations {
    private final String name;
    private final TableOperations real;

    Operations(String name, TableOperations real) {
      this.name = name;
      this.real = real;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
      offer(new Commit(name, real, base, next));
    }

    @Override
    public TableMetadata refresh() {
      return real.refresh();
    }

    @Override
    public TableMetadata current() {
      return real.current();
    }

    @Override
    public LocationProvider locationProvider() {
      return real.locationProvider();
    }

    @Override
    public String metadataFileLocation(String file) {
      return real.metadataFileLocation(file);
    }

    @Override
    public FileIO io() {
      return real.io();
    }
  }
}
