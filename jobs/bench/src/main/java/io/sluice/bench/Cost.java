package io.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a whole process took, from its start to its exit, as Linux reports it.
 *
 * @param cpuSeconds user and system time, with that of its own children
 * @param peakBytes the most resident memory, as last seen before the exit
 */
record Cost(double seconds, double cpuSeconds, long peakBytes) {
  static final Path OWN_STAT = Path.of("/proc/self/stat");

  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*([0-9]+) kB");
  private static final int POLL_MILLIS = 100;
  private static final double TICKS_A_SECOND = 100;

  /** Runs a command with its output in a log, and fails unless it exits 0. */
  static Cost of(ProcessBuilder command, Path log) throws IOException, InterruptedException {
    long ticks = childTicks();
    long start = System.nanoTime();
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peak = 0;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakOf(process));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException("a program exited " + process.exitValue() + "; see " + log);
    }
    return new Cost(seconds, (childTicks() - ticks) / TICKS_A_SECOND, peak);
  }

  /** The CPU time of the children that have ended: fields 16 and 17, counted past the name. */
  private static long childTicks() throws IOException {
    String stat = Files.readString(OWN_STAT);
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return Long.parseLong(fields[13]) + Long.parseLong(fields[14]);
  }

  private static long peakOf(Process process) {
    try {
      Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return peak.find() ? 1024 * Long.parseLong(peak.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
