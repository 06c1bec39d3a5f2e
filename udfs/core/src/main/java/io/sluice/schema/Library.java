package io.sluice.schema;

/** The documents that references can reach. Not thread-safe. */
public final class Library {
  /** Adds a document, in place of any with the same path or the same subject and version. */
  public void add(SchemaDocument document) {
    throw new UnsupportedOperationException();
  }
}
