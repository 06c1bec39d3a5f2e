package io.sluice.cli.status;

import static io.sluice.cli.TextTable.count;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.cli.Options;
import io.sluice.cli.TextTable;
import io.sluice.status.Audit;
import java.util.List;

/** Prints what an audit found. */
final class AuditReport {
  private static final int SHOWN = 50;

  private AuditReport() {}

  static void print(Audit.Result result, Options options) {
    List<String> differences = result.differences();
    if (options.json()) {
      ObjectNode json =
          JsonNodeFactory.instance
              .objectNode()
              .put("balanced", differences.isEmpty())
              .put("commit", result.commit())
              .put("rows", result.rows())
              .put("sideline_entries", result.entries());
      differences.forEach(json.putArray("differences")::add);
      options.print(json);
    } else if (differences.isEmpty()) {
      options
          .out()
          .printf(
              "The lake balances as of commit %d. Rows: %s. Sideline entries: %s.%n",
              result.commit(), count(result.rows()), count(result.entries()));
    } else {
      TextTable lines =
          new TextTable("The lake does not balance as of commit " + result.commit() + ":");
      differences.stream().limit(SHOWN).forEach(difference -> lines.add("  " + difference));
      if (differences.size() > SHOWN) {
        lines.add("  and " + count(differences.size() - SHOWN) + " more; --json lists all");
      }
      lines.print(options.out());
    }
  }
}
