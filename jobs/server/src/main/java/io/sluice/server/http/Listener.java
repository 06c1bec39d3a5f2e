package io.sluice.server.http;

import io.sluice.errors.Refusal;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and whom it lets in. Off loopback, there must be tokens.
 *
 * @param port 0 for any free one
 * @param tokens null to let every caller do everything
 * @param allowedHosts further names by which a loopback server may be called, as through a proxy
 */
public record Listener(
    InetAddress address,
    int port,
    @Nullable Tokens tokens,
    @Nullable Tls tls,
    Set<String> allowedHosts) {
  private static final int LAST_PORT = 65_535;

  public Listener {
    if (port < 0 || port > LAST_PORT) {
      throw new Refusal("--port must be from 0 to " + LAST_PORT);
    }
    if (tokens == null && !address.isLoopbackAddress()) {
      throw new Refusal(
          "other machines can reach %s, so the server needs tokens: give --tokens FILE, or listen on 127.0.0.1"
              .formatted(address.getHostAddress()));
    }
    if (tokens == null && !allowedHosts.isEmpty()) {
      throw new Refusal("--allow-host lets other machines in through a proxy: give --tokens FILE");
    }
  }

  /** Any free loopback port, open to all local callers. */
  public static Listener local() {
    return new Listener(InetAddress.getLoopbackAddress(), 0, null, null, Set.of());
  }

  public static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new Refusal("--host: '" + host + "' is no address of this machine", e);
    }
  }
}
