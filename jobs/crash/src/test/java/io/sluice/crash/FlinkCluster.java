package io.sluice.crash;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.testing.Services;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A session cluster of real processes, whose class path has Flink and nothing of Sluice. */
final class FlinkCluster implements AutoCloseable {
  static final Map<String, String> LOOPBACK =
      Map.of(
          "jobmanager.rpc.address", "127.0.0.1",
          "jobmanager.bind-host", "127.0.0.1",
          "taskmanager.host", "127.0.0.1",
          "taskmanager.bind-host", "127.0.0.1",
          "rest.address", "127.0.0.1",
          "rest.bind-address", "127.0.0.1",
          "security.delegation.tokens.enabled", "false");

  /** What Flink's scripts would work out from a TaskManager's size. */
  private static final Map<String, String> RESOURCES =
      Map.ofEntries(
          entry("taskmanager.cpu.cores", "1"),
          entry("taskmanager.memory.task.heap.size", "512m"),
          entry("taskmanager.memory.task.off-heap.size", "0"),
          entry("taskmanager.memory.framework.heap.size", "128m"),
          entry("taskmanager.memory.framework.off-heap.size", "128m"),
          entry("taskmanager.memory.managed.size", "0"),
          entry("taskmanager.memory.network.min", "32m"),
          entry("taskmanager.memory.network.max", "32m"),
          entry("taskmanager.memory.jvm-metaspace.size", "256m"),
          entry("taskmanager.memory.jvm-overhead.min", "128m"),
          entry("taskmanager.memory.jvm-overhead.max", "128m"),
          entry("taskmanager.numberOfTaskSlots", "2"));

  /** The jars that Flink's distribution is made of. */
  private static final Pattern DISTRIBUTION =
      Pattern.compile(
          "(flink-(?!connector-(kafka|jdbc))|slf4j-(api|jdk14)|kryo|reflectasm|objenesis|minlog"
              + "|snakeyaml-engine|javassist|async-profiler|lz4-java|snappy-java|jsr305"
              + "|commons-(lang3|text|io|cli|math3|collections|compress|codec)).*\\.jar");

  private static final String CLASS_PATH =
      Program.testClassPath(jar -> DISTRIBUTION.matcher(new File(jar).getName()).matches());

  final FlinkApi api = new FlinkApi(Services.freePort());

  private final Path home;
  private final List<Program> programs = new ArrayList<>();

  FlinkCluster(Path home) throws IOException {
    this.home = Files.createDirectories(home);
    Map<String, String> settings = new HashMap<>(LOOPBACK);
    settings.putAll(RESOURCES);
    settings.put("rest.port", Integer.toString(api.port()));
    settings.put("jobmanager.rpc.port", Integer.toString(Services.freePort()));
    settings.put("heartbeat.interval", "1s");
    settings.put("execution.checkpointing.dir", home.resolve("checkpoints").toUri().toString());
    new ObjectMapper().writeValue(home.resolve("config.yaml").toFile(), settings);
    daemon("jobmanager", "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint");
  }

  Program addTaskManager() {
    return daemon("taskmanager", "org.apache.flink.runtime.taskexecutor.TaskManagerRunner");
  }

  void awaitTaskManagers(int count) {
    Pause.patiently()
        .failFast("a process has ended", () -> !programs.stream().allMatch(Program::isAlive))
        .ignoreExceptions()
        .until(() -> api.get("/overview").get("taskmanagers").asInt() == count);
  }

  /** Runs {@code bin/flink}, which must succeed, and gives its output. */
  String flink(String... arguments) {
    List<String> command = new ArrayList<>(List.of("org.apache.flink.client.cli.CliFrontend"));
    command.addAll(List.of(arguments));
    Program client = start("client", command);
    int status = client.awaitExit();
    assertThat(status).as(client.output()).isZero();
    return client.output();
  }

  /** All that the cluster and its clients have logged. */
  String logs() {
    return programs.stream().map(Program::output).collect(joining());
  }

  private Program daemon(String name, String main) {
    return start(name, List.of(main, "--configDir", home.toString()));
  }

  private Program start(String name, List<String> arguments) {
    Map<String, String> environment =
        Map.of("FLINK_CONF_DIR", home.toString(), "AWS_EC2_METADATA_DISABLED", "true");
    Program program = Program.start(home, name, CLASS_PATH, environment, arguments);
    programs.add(program);
    return program;
  }

  @Override
  public void close() {
    programs.forEach(Program::close);
  }
}
