import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs a command while it holds the lock on a file: {@code java Locked.java FILE COMMAND...}. It
 * stands in for flock(1), which macOS lacks. The system frees the lock however the process ends.
 */
final class Locked {
  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (FileChannel file = FileChannel.open(Path.of(arguments[0]), CREATE, WRITE)) {
      file.lock();
      Runtime.getRuntime().addShutdownHook(new Thread(Locked::endDescendants));
      List<String> command = List.of(arguments).subList(1, arguments.length);
      System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
    }
  }

  private static void endDescendants() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
  }
}
