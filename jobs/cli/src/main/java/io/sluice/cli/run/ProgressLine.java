package io.sluice.cli.run;

import io.sluice.cli.TextTable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalDouble;

/** Words how far a run has come, from its pace over the last few seconds. */
final class ProgressLine {
  private static final long WINDOW_NANOS = Duration.ofSeconds(5).toNanos();

  private final boolean follow;
  private final Deque<Sample> window = new ArrayDeque<>();

  private record Sample(long nanos, long events, double share) {}

  ProgressLine(boolean follow) {
    this.follow = follow;
  }

  String at(long nanos, long events, OptionalDouble share) {
    Sample now = new Sample(nanos, events, share.orElse(0));
    if (events == 0) {
      window.clear();
    }
    window.add(now);
    while (nanos - window.getFirst().nanos() > WINDOW_NANOS) {
      window.removeFirst();
    }
    if (events == 0) {
      return follow ? "Waiting for events" : "Starting";
    }
    String line = TextTable.count(events) + " events";
    Sample then = window.getFirst();
    double seconds = (nanos - then.nanos()) / 1e9;
    if (seconds == 0) {
      return line;
    }
    line += ", " + TextTable.count(Math.round((events - then.events()) / seconds)) + "/s";
    double gained = now.share() - then.share();
    if (follow) {
      return line;
    }
    if (now.share() >= 1) {
      return line + ", committing";
    }
    return gained <= 0
        ? line
        : "%s, %d%%, %s left"
            .formatted(line, (int) (now.share() * 100), time((1 - now.share()) * seconds / gained));
  }

  private static String time(double seconds) {
    Duration left = Duration.ofSeconds((long) Math.ceil(seconds));
    if (left.toHours() > 0) {
      return left.toHours() + " h " + left.toMinutesPart() + " min";
    }
    return (left.toMinutes() > 0 ? left.toMinutes() + " min " : "") + left.toSecondsPart() + " s";
  }
}
