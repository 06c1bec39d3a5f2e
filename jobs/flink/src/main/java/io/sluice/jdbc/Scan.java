package io.sluice.jdbc;

import io.sluice.jdbc.Position.Floor;
import io.sluice.jdbc.Position.Mark;
import io.sluice.jdbc.Queries.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads each row of a table once, even one that commits up to the lag late.
 *
 * <p>Rows below the cursor of a lag ago have settled: they are read once more and the floor moves
 * past them. The rest are read at every pass, and their keys are remembered. Where there are too
 * many of those, the pass stops, and they are left until they have settled.
 */
final class Scan {
  /** However long the lag, about this many marks are kept. */
  private static final int MARKS = 32;

  private final Queries queries;
  private final Position position;
  private final Batches batches;
  private final long lagMillis;
  private final int maxRuns;
  private final InstantSource clock;
  private final Consumer<String> warnings;

  /** The keys past the floor that this pass has met. */
  private KeySet met = new KeySet();

  Scan(
      Queries queries,
      Position position,
      Batches batches,
      Duration lag,
      int maxRuns,
      InstantSource clock,
      Consumer<String> warnings) {
    this.queries = queries;
    this.position = position;
    this.batches = batches;
    this.lagMillis = lag.toMillis();
    this.maxRuns = maxRuns;
    this.clock = clock;
    this.warnings = warnings;
  }

  /** Notes the table's highest cursor, which is as far as passes read. */
  void mark(Table table) throws SQLException, InterruptedException {
    Key last = position.highest;
    Key higher =
        queries.highest(
            table, last == null ? table.cursorIs("NOT NULL") : table.compare(">", last));
    if (higher == null) {
      return;
    }
    long now = clock.millis();
    List<Mark> marks = position.marks;
    // To drop a mark only makes its rows settle later.
    if (marks.size() > 1 && now - marks.get(marks.size() - 2).millis() < lagMillis / MARKS) {
      marks.remove(marks.size() - 1);
    }
    marks.add(new Mark(now, higher));
    position.highest = higher;
  }

  /**
   * Reads what is new. Returns false if it had to leave rows, which a pass after {@link
   * #untilSettled} will read if no mark is made in between.
   */
  boolean pass(Table table) throws SQLException, InterruptedException {
    Key highest = position.highest;
    if (highest == null) {
      return true;
    }
    readSettled(table);
    met = new KeySet();
    Condition newer = table.compare("<=", highest);
    Floor floor = position.floor;
    if (floor != null) {
      readTies(table, floor.place().cursor());
      newer = newer.and(table.compare(">", floor.place().cursor()));
    }
    boolean whole = queries.rows(table, newer, this::remember);
    if (whole) {
      position.known = met;
    }
    batches.flush();
    return whole;
  }

  Duration untilSettled() {
    long last = position.marks.stream().mapToLong(Mark::millis).max().orElse(0);
    return Duration.ofMillis(Math.max(0, last + lagMillis - clock.millis()));
  }

  private void readSettled(Table table) throws SQLException, InterruptedException {
    long now = clock.millis();
    List<Mark> settled =
        position.marks.stream().takeWhile(mark -> mark.millis() + lagMillis <= now).toList();
    if (!settled.isEmpty()) {
      Key cursor = settled.get(settled.size() - 1).cursor();
      queries.rows(table, pastFloor(table).and(table.compare("<", cursor)), this::settle);
      position.floor = new Floor(cursor, true);
      position.marks.subList(0, settled.size()).clear();
    }
  }

  /** A coarse cursor, such as a date, goes on gaining rows at the floor, in any order of keys. */
  private void readTies(Table table, Key cursor) throws SQLException, InterruptedException {
    Condition ties = pastFloor(table).and(table.compare("=", cursor));
    if (!queries.rows(table, ties, this::remember)) {
      warnings.accept(
          ("more than %d rows of %s have the same %s. A later row with that value is loaded only"
                  + " if its primary key is higher; if there may be such rows, use a finer cursor")
              .formatted(maxRuns, table.name(), table.key().get(0)));
      queries.rows(table, ties, this::settle);
      met = new KeySet();
    }
  }

  private boolean settle(Row row) throws SQLException, InterruptedException {
    if (position.known.runs() == 0 || !position.known.contains(row.key().fingerprint())) {
      batches.add(row.json());
    }
    position.floor = new Floor(row.key(), false);
    return true;
  }

  private boolean remember(Row row) throws SQLException, InterruptedException {
    if (met.runs() >= maxRuns) {
      return false;
    }
    long fingerprint = row.key().fingerprint();
    if (!position.known.contains(fingerprint)) {
      batches.add(row.json());
      position.known.add(fingerprint);
    }
    met.add(fingerprint);
    return true;
  }

  private Condition pastFloor(Table table) {
    Floor floor = position.floor;
    return floor == null
        ? table.cursorIs("NOT NULL")
        : table.compare(floor.inclusive() ? ">=" : ">", floor.place());
  }
}
