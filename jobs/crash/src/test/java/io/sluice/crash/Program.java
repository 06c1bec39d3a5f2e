package io.sluice.crash;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A Java process, with all its output in one file. Closing it is {@code kill -9}. */
record Program(Process process, Path log) implements AutoCloseable {
  static final String TEST_JARS = testClassPath(entry -> entry.endsWith(".jar"));

  /** Folders come last, since a class archive can cover only a leading run of jars. */
  static final String TEST_CLASS_PATH =
      TEST_JARS + File.pathSeparator + testClassPath(entry -> !entry.endsWith(".jar"));

  static String testClassPath(Predicate<String> wanted) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(wanted)
        .collect(joining(File.pathSeparator));
  }

  /** Starts it in the folder, which gets a new folder for its log and its temporary files. */
  static Program start(
      Path folder,
      String name,
      String classPath,
      Map<String, String> environment,
      List<String> arguments) {
    try {
      Path own = Files.createTempDirectory(folder, name + "-");
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx768m",
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-XX:-UsePerfData",
                  "--add-opens=java.base/java.util=ALL-UNNAMED",
                  "--add-opens=java.base/java.lang=ALL-UNNAMED",
                  "-Djava.io.tmpdir=" + own,
                  "-cp",
                  classPath));
      command.addAll(arguments);
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().putAll(environment);
      Path log = own.resolve("log");
      return new Program(
          builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  int awaitExit() {
    Pause.patiently().until(() -> !process.isAlive());
    return process.exitValue();
  }

  String output() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
