package io.sluice.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The programs from outside Maven that tests tagged {@code services} run. */
public final class Services {
  private Services() {}

  /** A program in {@code $SLUICE_SERVICES/bin}. */
  public static String program(String name) {
    String home = System.getenv("SLUICE_SERVICES");
    if (home == null) {
      throw new IllegalStateException("set SLUICE_SERVICES to a folder that has bin/" + name);
    }
    return Path.of(home, "bin", name).toString();
  }

  /** A loopback port that nothing listens on just now. */
  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void deleteAll(Path home) throws IOException {
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
