package io.sluice.lake;

import io.sluice.revision.Revision;
import io.sluice.rows.Destination;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.io.FileIO;

/** An Iceberg catalog with Sluice's tables in it. Thread-safe. */
public final class Lake implements AutoCloseable {
  private Lake() {}

  /** Opens the catalog that the properties name, or with none the default one in the folder. */
  public static Lake open(String lakeFolder, Map<String, String> catalog) {
    throw new UnsupportedOperationException();
  }

  public Catalog catalog() {
    throw new UnsupportedOperationException();
  }

  /** Creates the table, or adds the columns and partition fields that it lacks. */
  public Table ensure(Destination destination) {
    throw new UnsupportedOperationException();
  }

  /** A writer for one thread, whose open files together hold at most about the budget. */
  public Writer writer(String pipeline, long budgetBytes) {
    throw new UnsupportedOperationException();
  }

  public Ledger ledger(String pipeline) {
    throw new UnsupportedOperationException();
  }

  /** Brings {@code sluice.table_metadata} up to the registry's whole log. */
  public void publish(List<Revision> log) {
    throw new UnsupportedOperationException();
  }

  /** The folder or URL under which oversized events are kept, through {@link #io}. */
  public String overflowLocation() {
    throw new UnsupportedOperationException();
  }

  public FileIO io() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
