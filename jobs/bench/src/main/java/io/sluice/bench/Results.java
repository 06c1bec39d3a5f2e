package io.sluice.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The runs so far, and their table. */
final class Results {
  private static final double MIB = 1 << 20;
  private static final String ROW =
      "| %-7s | %-9s | %7s | %13s | %9s | %7s | %8s | %8s | %6s | %6s |";

  private record Run(Cost cost, Written written) {}

  private final Map<Peer, List<Run>> runs = new EnumMap<>(Peer.class);

  void add(Peer peer, Cost cost, Written written) {
    List<Run> own = runs.computeIfAbsent(peer, unused -> new ArrayList<>());
    own.add(new Run(cost, written));
    own.sort(Comparator.comparingDouble(run -> run.cost().seconds()));
  }

  /** A Markdown table of each peer's median run. Ratios are to the first row. */
  List<String> table() {
    List<String> lines = new ArrayList<>();
    lines.add(
        ROW.formatted(
            "Program",
            "Validates",
            "Seconds",
            "Range",
            "Events/s",
            "CPU s",
            "Peak MiB",
            "Data MiB",
            "Speed",
            "Size"));
    lines.add(lines.get(0).replaceAll("[^|]", "-"));
    Run first = median(runs.values().iterator().next());
    runs.forEach(
        (peer, own) -> {
          Cost cost = median(own).cost();
          Written written = median(own).written();
          lines.add(
              ROW.formatted(
                  peer,
                  peer.validates() ? "yes" : "no",
                  format("%.1f", cost.seconds()),
                  format("%.1f", own.get(0).cost().seconds())
                      + format("-%.1f", own.get(own.size() - 1).cost().seconds()),
                  format("%,.0f", written.rows() / cost.seconds()),
                  format("%.1f", cost.cpuSeconds()),
                  format("%.0f", cost.peakBytes() / MIB),
                  format("%.1f", written.bytes() / MIB),
                  format("%.2fx", first.cost().seconds() / cost.seconds()),
                  format("%.2fx", (double) written.bytes() / first.written().bytes())));
        });
    return lines;
  }

  /** Of an even number of runs, the slower of the middle two. */
  private static Run median(List<Run> sorted) {
    return sorted.get(sorted.size() / 2);
  }

  private static String format(String form, double value) {
    return String.format(Locale.ROOT, form, value);
  }
}
