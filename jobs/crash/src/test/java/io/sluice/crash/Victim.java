package io.sluice.crash;

import io.sluice.cli.Main;
import io.sluice.testing.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * The job under test, one process after another. Unless told otherwise, each starts with no state,
 * under a new job id, at a random parallelism.
 */
final class Victim implements AutoCloseable {
  static final String FOLLOW = "--follow";
  static final String SECOND_JOB = "another job is running this pipeline";

  /** The one job id of every process that runs {@link OnFlink}. */
  static final String JOB_ID = "5".repeat(32);

  private static final int MOST_SURPRISES = 10;

  private final Stage stage;
  private final Random random;
  private final List<String> surprises = new ArrayList<>();
  private volatile Program current;
  private List<String> javaOptions = List.of();
  private int starts;

  Victim(Stage stage, long seed) {
    this.stage = stage;
    this.random = new Random(seed);
  }

  /** Makes later starts cheaper, which repays its own cost after a dozen. */
  void archiveClasses() {
    javaOptions = List.of("-XX:DumpLoadedClassList=classes.txt");
    recover();
    kill();
    javaOptions = List.of("-XX:SharedArchiveFile=classes.jsa");
    List<String> dump =
        List.of("-Xshare:dump", "-XX:SharedClassListFile=classes.txt", javaOptions.get(0));
    Program.start(stage.folder, "archive", Program.TEST_JARS, Map.of(), dump).awaitExit();
  }

  /** Kills the job, if it runs, and starts {@code sluice run} in its place. */
  Program restart(String pipeline, String... options) {
    kill();
    current = start(List.of(Main.class.getName()), pipeline, options);
    return current;
  }

  /** The same under Flink's client, with these of Flink's settings. */
  FlinkApi restartOnFlink(Map<String, String> settings, String... options) {
    kill();
    FlinkApi api = new FlinkApi(Services.freePort());
    List<String> program = new ArrayList<>();
    settings.forEach((key, value) -> program.add("-D" + OnFlink.PREFIX + key + "=" + value));
    program.add("-D" + OnFlink.PREFIX + "rest.bind-port=" + api.port());
    program.add("-D" + OnFlink.PREFIX + "$internal.pipeline.job-id=" + JOB_ID);
    program.add(OnFlink.class.getName());
    current = start(program, Stage.REST, options);
    return api;
  }

  /** Starts a stream beside the job. */
  Program rival() {
    return start(List.of(Main.class.getName()), Stage.REST, FOLLOW);
  }

  private Program start(List<String> program, String pipeline, String... options) {
    List<String> arguments = new ArrayList<>(javaOptions);
    arguments.addAll(program);
    arguments.addAll(List.of("run", "-c", pipeline, "-p", Integer.toString(1 + random.nextInt(3))));
    arguments.addAll(List.of(options));
    return Program.start(
        stage.folder, "job" + ++starts, Program.TEST_CLASS_PATH, Map.of(), arguments);
  }

  /** Takes the job out of this one's care, still running. */
  Program release() {
    Program job = current;
    current = null;
    return job;
  }

  void kill() {
    Program job = release();
    if (job != null) {
      job.close();
    }
  }

  /** Keeps a stream running until the condition holds. One that ends by itself is a surprise. */
  void until(Callable<Boolean> condition) {
    Pause.patiently()
        .until(
            () -> {
              Program job = current;
              boolean ended = job != null && !job.isAlive() && job.equals(current);
              if (condition.call()) {
                return true;
              }
              if (ended) {
                surprise(job);
              }
              if (ended || job == null) {
                restart(Stage.REST, FOLLOW);
              }
              return false;
            });
  }

  /** Waits until the job has made a whole commit of its own: the first may be an older one's. */
  void recover() {
    long before = stage.commits();
    until(() -> stage.commits() > before + 1);
  }

  /** Notes an end that no fault called for. The run goes on, so that it still counts the events. */
  void surprise(Program job) {
    surprises.add(job.log() + ": " + job.output());
    System.out.println("  a surprise in " + job.log());
    if (surprises.size() > MOST_SURPRISES) {
      throw new AssertionError("the job keeps ending: " + surprises);
    }
  }

  List<String> surprises() {
    return surprises;
  }

  int starts() {
    return starts;
  }

  /** Ends the feed, loads the rest in a bounded run, and gives how many events were sent. */
  long finish() {
    long events = stage.feed.pause();
    Program last = restart(Stage.SQLITE);
    if (last.awaitExit() != 0) {
      surprise(last);
    }
    return events;
  }

  @Override
  public void close() {
    kill();
  }
}
