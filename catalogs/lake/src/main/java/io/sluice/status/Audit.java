package io.sluice.status;

import static io.sluice.status.Scans.number;
import static io.sluice.status.Scans.text;
import static org.apache.iceberg.expressions.Expressions.alwaysTrue;

import io.sluice.columns.SystemColumns;
import io.sluice.lake.Books;
import io.sluice.lake.Lake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;

/**
 * Reconciles the ledger, {@code sluice.ingest_log} and the tables, for all of a lake's pipelines.
 * It reads each event's identity from the data files, and trusts no count in the metadata.
 */
public final class Audit {
  private static final String SOURCE = SystemColumns.SOURCE.name();
  private static final String OFFSET = SystemColumns.OFFSET.name();

  /** A remembered offset takes a few bytes. A larger lake is read once for each so many events. */
  private static final long EVENTS_PER_PASS = 50_000_000;

  /** Offsets that are this close share a pass, since they are remembered most cheaply together. */
  private static final int NEIGHBOUR_BITS = 16;

  private final Cut cut;
  private final Map<String, Account> accounts = new HashMap<>();
  private long events;

  /**
   * What an audit found.
   *
   * @param commit as of which the lake was read
   * @param differences each in words; empty if all balances
   */
  public record Result(long commit, long rows, long entries, List<String> differences) {
    public static final Result EMPTY = new Result(0, 0, 0, List.of());
  }

  private Audit(Cut cut) {
    this.cut = cut;
  }

  /** Finishes a commit that was cut short, and writes nothing else. Jobs may go on meanwhile. */
  public static Result of(Lake lake) {
    return of(lake, EVENTS_PER_PASS);
  }

  public static Result of(Lake lake, long eventsPerPass) {
    return lake.attempts().retried("audit the lake", () -> attempt(lake, eventsPerPass));
  }

  private static Result attempt(Lake lake, long eventsPerPass) throws IOException {
    if (!lake.catalog().tableExists(Books.LOG)) {
      boolean lost =
          lake.tableNames().stream().map(lake.catalog()::loadTable).anyMatch(Books::hasWrittenTo);
      return lost
          ? new Result(0, 0, 0, List.of(Books.LOG + " is gone, and the ledger with it"))
          : Result.EMPTY;
    }
    Cut cut = Cut.take(lake);
    List<String> damage = cut.damage(lake);
    return damage.isEmpty()
        ? new Audit(cut).reconcile(eventsPerPass)
        : new Result(cut.commit(), 0, 0, damage);
  }

  private Result reconcile(long eventsPerPass) throws IOException {
    cut.positions()
        .forEach(
            (pipeline, spans) ->
                spans.forEach(span -> account(span.source()).recorded(pipeline, span)));
    Map<TableIdentifier, Table> places = new HashMap<>(cut.tables());
    Scans.forEach(places.remove(Books.LOG), alwaysTrue(), this::logged, "*");
    long passes = 1 + events / eventsPerPass;
    for (long pass = 0; pass < passes; pass++) {
      for (Map.Entry<TableIdentifier, Table> place : places.entrySet()) {
        read(place.getKey(), place.getValue(), pass, passes);
      }
      accounts.values().forEach(Account::forgetOffsets);
    }
    List<String> differences = new ArrayList<>();
    new TreeMap<>(accounts)
        .forEach(
            (source, account) ->
                account
                    .differences()
                    .forEach(
                        found ->
                            differences.add(
                                (source.isEmpty() ? "(no _source)" : source) + ": " + found)));
    return new Result(
        cut.commit(),
        accounts.values().stream().mapToLong(Account::rows).sum(),
        accounts.values().stream().mapToLong(Account::entries).sum(),
        differences);
  }

  private void logged(Record row) {
    account(text(row, "source")).logged(row);
    events += number(row, "read");
  }

  private void read(TableIdentifier name, Table table, long pass, long passes) throws IOException {
    boolean sideline = name.equals(Books.SIDELINE);
    String label = name.toString();
    Scans.forEach(
        table,
        alwaysTrue(),
        row -> {
          String source = text(row, SOURCE);
          long offset = number(row, OFFSET);
          if (Math.floorMod(source.hashCode() + (offset >> NEIGHBOUR_BITS), passes) != pass) {
            return;
          }
          Account account = account(source);
          // A replayed event has ended in its row, and its entry only tells of that.
          boolean replayed = sideline && text(row, "status").equals("replayed");
          if (sideline) {
            account.entry(replayed);
          } else {
            account.row(label);
          }
          if (!replayed) {
            account.place(offset);
          }
        },
        sideline ? new String[] {SOURCE, OFFSET, "status"} : new String[] {SOURCE, OFFSET});
  }

  private Account account(String source) {
    return accounts.computeIfAbsent(source, key -> new Account());
  }
}
