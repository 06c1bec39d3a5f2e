package io.sluice.cli.run;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** A real catalog, one of whose tables can be created but not changed while a test says so. */
public final class FaultyCatalog extends JdbcCatalog {
  static volatile String down = "";

  /** The pipeline file's line for such a catalog in the folder. */
  static String setting(Path folder) {
    return "catalog: {catalog-impl: %s, uri: 'jdbc:sqlite:%s', warehouse: '%s'}"
        .formatted(
            FaultyCatalog.class.getName(), folder.resolve("faulty.db"), folder.resolve("tables"));
  }

  @Override
  protected TableOperations newTableOps(TableIdentifier table) {
    TableOperations real = super.newTableOps(table);
    InvocationHandler faulty =
        (proxy, method, arguments) -> {
          if (method.getName().equals("commit")
              && arguments[0] != null
              && table.name().equals(down)) {
            throw new IllegalStateException("the catalog is down");
          }
          try {
            return method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (TableOperations)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {TableOperations.class}, faulty);
  }
}
