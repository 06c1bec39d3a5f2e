package io.sluice.cli.status;

import static io.sluice.cli.TextTable.count;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Options;
import io.sluice.cli.TextTable;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.status.Status;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints a pipeline's status. */
record StatusReport(String pipeline, Status status, Options options) {
  private static final int SOURCES_SHOWN = 20;

  void print() {
    if (options.json()) {
      options.print(json());
      return;
    }
    PrintWriter out = options.out();
    Status.Commit last = status.lastCommit();
    if (last == null) {
      out.printf("%s has loaded nothing yet. Next: %s%n", pipeline, options.command("run"));
    } else {
      out.printf(
          "%s last committed at %s, %s ago (commit %d).%n",
          pipeline, last.time().truncatedTo(ChronoUnit.SECONDS), age(last.time()), last.id());
    }
    if (status.unfinished()) {
      out.println("A commit is under way, or was cut short. The next run or maintain finishes it.");
    }
    if (last != null) {
      printPositions(out);
      printSubjects(out);
      printSideline(out);
    }
  }

  private void printPositions(PrintWriter out) {
    Map<String, List<Span>> sources = sources();
    TextTable table = new TextTable("source", "position", "");
    sources.entrySet().stream()
        .limit(SOURCES_SHOWN)
        .forEach(
            source -> {
              List<Span> spans = source.getValue();
              boolean gaps = spans.size() > 1 || spans.get(0).from() > 0;
              table.add(source.getKey(), end(spans), gaps ? "with gaps still to load" : "");
            });
    out.println();
    table.print(out);
    if (sources.size() > SOURCES_SHOWN) {
      out.printf("and %s more; --json lists all%n", count(sources.size() - SOURCES_SHOWN));
    }
  }

  private void printSubjects(PrintWriter out) {
    TextTable table =
        new TextTable("subject", "version", "read", "written", "cast", "flagged", "sidelined", "skipped");
    for (Map.Entry<Tally.Key, Tally.Counts> row : subjects()) {
      Tally.Key key = row.getKey();
      Tally.Counts n = row.getValue();
      table.add(
          key.subject() == null ? "(none)" : key.subject(),
          key.version(),
          n.read(),
          n.written(),
          n.cast(),
          n.flagged(),
          n.sidelined(),
          n.skipped());
    }
    out.println();
    table.print(out);
    if (status.tally().total().unfilled() > 0) {
      TextTable unfilled = new TextTable("subject", "version", "rows that an older column could not take");
      subjects().stream()
          .filter(row -> row.getValue().unfilled() > 0)
          .forEach(
              row -> unfilled.add(row.getKey().subject(), row.getKey().version(), row.getValue().unfilled()));
      out.println();
      unfilled.print(out);
    }
  }

  private void printSideline(PrintWriter out) {
    out.println();
    if (status.open().isEmpty()) {
      out.println("Nothing is open in the sideline.");
      return;
    }
    TextTable table = new TextTable("open in the sideline", "events");
    status.open().forEach((reason, events) -> table.add(reason, events));
    table.print(out);
  }

  private ObjectNode json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("pipeline", pipeline);
    Status.Commit last = status.lastCommit();
    if (last == null) {
      json.putNull("last_commit");
    } else {
      json.putObject("last_commit").put("id", last.id()).put("time", last.time().toString());
    }
    put(json.put("unfinished", status.unfinished()), status.tally().total());
    json.put("open", status.open().values().stream().mapToLong(Long::longValue).sum());
    ObjectNode reasons = json.putObject("open_by_reason");
    status.open().forEach((reason, events) -> reasons.put(reason, events));
    ArrayNode subjects = json.putArray("subjects");
    for (Map.Entry<Tally.Key, Tally.Counts> row : subjects()) {
      Tally.Key key = row.getKey();
      put(subjects.addObject().put("subject", key.subject()).put("version", key.version()), row.getValue());
    }
    ArrayNode positions = json.putArray("positions");
    sources()
        .forEach(
            (source, spans) -> {
              ArrayNode ranges =
                  positions.addObject().put("source", source).put("position", end(spans)).putArray("loaded");
              spans.forEach(span -> ranges.addArray().add(span.from()).add(span.to()));
            });
    return json;
  }

  private static void put(ObjectNode json, Tally.Counts counts) {
    json.put("read", counts.read())
        .put("written", counts.written())
        .put("cast", counts.cast())
        .put("flagged", counts.flagged())
        .put("sidelined", counts.sidelined())
        .put("skipped", counts.skipped())
        .put("unfilled", counts.unfilled());
  }

  private Map<String, List<Span>> sources() {
    return status.positions().stream().collect(groupingBy(Span::source, TreeMap::new, toList()));
  }

  private List<Map.Entry<Tally.Key, Tally.Counts>> subjects() {
    return status.tally().counts().entrySet().stream()
        .filter(row -> row.getValue().read() > 0)
        .sorted(Map.Entry.comparingByKey(Summary.ORDER))
        .toList();
  }

  private static long end(List<Span> spans) {
    return spans.get(spans.size() - 1).to();
  }

  private static String age(Instant time) {
    Duration age = Duration.between(time, Instant.now());
    if (age.toMinutes() < 2) {
      return Math.max(0, age.toSeconds()) + " s";
    }
    if (age.toHours() < 2) {
      return age.toMinutes() + " min";
    }
    return age.toDays() < 2 ? age.toHours() + " h" : age.toDays() + " days";
  }
}
