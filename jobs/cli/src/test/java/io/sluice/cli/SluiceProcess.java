package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The command as a process of its own in a folder, which closing kills with no warning. */
public record SluiceProcess(Process process, Path folder) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** It shows progress as on a terminal, and keeps its temporary files in {@code tmp}. */
  public static SluiceProcess start(Path folder, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-Dsluice.terminal.err=true",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
    return new SluiceProcess(process, folder);
  }

  /** Waits for a condition, and fails if the process ends first. */
  public void until(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .failFast(() -> assertThat(process.isAlive()).as(err()).isTrue())
        .until(condition);
  }

  public String out() {
    return read("out");
  }

  public String err() {
    return read("err");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private String read(String stream) {
    try {
      return Files.readString(folder.resolve(stream));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
