package io.sluice.status;

import static io.sluice.status.Scans.number;
import static io.sluice.status.Scans.text;

import io.sluice.events.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.data.Record;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** What the ledger, the log and the tables each say of one source. */
final class Account {
  private final Map<String, Ranges> recorded = new TreeMap<>();
  private final Map<String, Ranges> logged = new TreeMap<>();
  private final Map<String, Long> writtenBySubject = new TreeMap<>();
  private final Map<String, Long> rowsByTable = new TreeMap<>();
  private final Oddities unbalanced = new Oddities();
  private final Oddities strays = new Oddities();
  private final Oddities doubles = new Oddities();
  private Roaring64Bitmap seen = new Roaring64Bitmap();
  private long sidelined;
  private long entries;
  private long replayed;

  /** How many of something there are, and the lowest number among them. */
  private static final class Oddities {
    long count;
    long lowest = Long.MAX_VALUE;

    void add(long number) {
      count++;
      lowest = Math.min(lowest, number);
    }
  }

  void recorded(String pipeline, Span span) {
    recorded.computeIfAbsent(pipeline, key -> new Ranges()).add(span.from(), span.to());
  }

  /** Takes a row of the log. */
  void logged(Record row) {
    Ranges ranges = logged.computeIfAbsent(text(row, "pipeline"), key -> new Ranges());
    if (row.getField("positions") instanceof List<?> positions) {
      for (Object range : positions) {
        ranges.add(number((Record) range, "from_offset"), number((Record) range, "to_offset"));
      }
    }
    long written = number(row, "written");
    if (written != 0) {
      writtenBySubject.merge(text(row, "subject"), written, Long::sum);
    }
    sidelined += number(row, "sidelined");
    if (number(row, "read") != written + number(row, "sidelined") + number(row, "skipped")) {
      unbalanced.add(number(row, "commit_id"));
    }
  }

  void row(String table) {
    rowsByTable.merge(table, 1L, Long::sum);
  }

  void entry(boolean isReplayed) {
    entries++;
    replayed += isReplayed ? 1 : 0;
  }

  /** Notes that the event at an offset has ended somewhere. */
  void place(long offset) {
    if (!isRecorded(offset)) {
      strays.add(offset);
    } else if (recorded.size() == 1) {
      // Rows do not name their pipeline, so where several read a source only the counts can tell.
      if (seen.contains(offset)) {
        doubles.add(offset);
      }
      seen.addLong(offset);
    }
  }

  void forgetOffsets() {
    seen = new Roaring64Bitmap();
  }

  long rows() {
    return sum(rowsByTable);
  }

  long entries() {
    return entries;
  }

  List<String> differences() {
    List<String> found = new ArrayList<>();
    for (String pipeline :
        Stream.concat(recorded.keySet().stream(), logged.keySet().stream())
            .collect(Collectors.toCollection(TreeSet::new))) {
      Ranges ledger = recorded.getOrDefault(pipeline, new Ranges());
      Ranges log = logged.getOrDefault(pipeline, new Ranges());
      if (!ledger.sameAs(log)) {
        found.add(
            "for the pipeline '%s' the ledger has %s, and ingest_log has %s"
                .formatted(pipeline, ledger, log));
      }
    }
    if (unbalanced.count > 0) {
      found.add(
          "in ingest_log, read is not written + sidelined + skipped, first in commit "
              + unbalanced.lowest);
    }
    long expected = sum(writtenBySubject) + replayed;
    if (rows() != expected) {
      found.add(
          "rows %s: %,d. The tables have %,d %s, where %,d were written %s and %,d replayed"
              .formatted(
                  rows() < expected ? "missing" : "in excess",
                  Math.abs(expected - rows()),
                  rows(),
                  rowsByTable,
                  sum(writtenBySubject),
                  writtenBySubject,
                  replayed));
    }
    if (entries != sidelined) {
      found.add(
          "the sideline has %,d entries, where %,d were sidelined".formatted(entries, sidelined));
    }
    if (doubles.count > 0) {
      found.add(
          "events stored again: %,d, first at _offset %d".formatted(doubles.count, doubles.lowest));
    }
    if (strays.count > 0) {
      found.add(
          "events at positions that the ledger lacks: %,d, first at _offset %d"
              .formatted(strays.count, strays.lowest));
    }
    return found;
  }

  private boolean isRecorded(long offset) {
    for (Ranges ranges : recorded.values()) {
      if (ranges.contains(offset)) {
        return true;
      }
    }
    return false;
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
