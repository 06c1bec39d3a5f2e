package io.sluice.testing;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A SeaweedFS of its own on loopback, which speaks S3 and asks for the keys below. */
public final class S3Server implements AutoCloseable {
  public static final String ACCESS_KEY_ID = "sluice";
  public static final String SECRET_ACCESS_KEY = "s3-test-secret";
  public static final String REGION = "us-east-1";

  /** The one bucket. Tests keep apart by their prefixes. */
  public static final String BUCKET = "sluice";

  private static final Duration STARTUP = Duration.ofMinutes(3);
  private static final List<String> PARTS = List.of("s3", "master", "volume", "filer");
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "tests", "actions": ["Admin", "Read", "Write", "List"],
        "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
      """
          .formatted(ACCESS_KEY_ID, SECRET_ACCESS_KEY);

  private final Path home;
  private final Process process;

  /** For each part, its HTTP port and then its gRPC port. */
  private final List<Integer> ports;

  private final String endpoint;
  private final S3Client client;

  private S3Server(Path home, Process process, List<Integer> ports) {
    this.ports = ports;
    this.home = home;
    this.process = process;
    endpoint = "http://127.0.0.1:" + ports.get(0);
    client =
        S3Client.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .endpointOverride(URI.create(endpoint))
            .forcePathStyle(true)
            // SeaweedFS refuses an empty object that is sent with a trailing checksum.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .region(Region.of(REGION))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(ACCESS_KEY_ID, SECRET_ACCESS_KEY)))
            .build();
  }

  public static S3Server start() throws IOException, InterruptedException {
    Path home = Files.createTempDirectory("sluice-s3");
    Files.writeString(home.resolve("s3.json"), IDENTITIES);
    List<String> command = new ArrayList<>();
    command.addAll(List.of(Services.program("weed"), "-logtostderr", "server", "-dir=" + home));
    command.addAll(List.of("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"));
    command.addAll(List.of("-master.volumeSizeLimitMB=256", "-volume.max=64"));
    command.addAll(List.of("-volume.minFreeSpace=0", "-master.raftHashicorp"));
    command.addAll(List.of("-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"));
    command.addAll(List.of("-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"));
    List<Integer> ports = freePorts(2 * PARTS.size());
    for (int i = 0; i < PARTS.size(); i++) {
      command.add("-" + PARTS.get(i) + ".port=" + ports.get(2 * i));
      command.add("-" + PARTS.get(i) + ".port.grpc=" + ports.get(2 * i + 1));
    }
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile())
            .start();
    S3Server server = new S3Server(home, process, ports);
    try {
      server.awaitWrites();
      return server;
    } catch (IOException | InterruptedException e) {
      server.close();
      throw e;
    }
  }

  public String endpoint() {
    return endpoint;
  }

  /** What a pipeline file holds under {@code s3}. */
  public Map<String, String> settings() {
    return Map.of(
        "endpoint", endpoint,
        "region", REGION,
        "access_key_id", ACCESS_KEY_ID,
        "secret_access_key", SECRET_ACCESS_KEY);
  }

  public S3Client client() {
    return client;
  }

  public void put(String key, byte[] content) {
    client.putObject(put -> put.bucket(BUCKET).key(key), RequestBody.fromBytes(content));
  }

  public void delete(String key) {
    client.deleteObject(delete -> delete.bucket(BUCKET).key(key));
  }

  @Override
  public void close() throws IOException {
    client.close();
    process.destroyForcibly().onExit().join();
    Services.deleteAll(home);
    for (int i = 0; i < PARTS.size(); i++) {
      // No setting moves these sockets into the server's own folder.
      String socket = "seaweedfs-%s-grpc-%d.sock".formatted(PARTS.get(i), ports.get(2 * i + 1));
      Files.deleteIfExists(Path.of("/tmp", socket));
    }
  }

  private void awaitWrites() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + STARTUP.toNanos();
    while (true) {
      try {
        if (client.listBuckets().buckets().isEmpty()) {
          client.createBucket(create -> create.bucket(BUCKET));
        }
        put("ready", new byte[] {1});
        delete("ready");
        return;
      } catch (SdkException e) {
        if (!process.isAlive() || System.nanoTime() > deadline) {
          throw new IOException("weed did not start: " + Files.readString(home.resolve("log")), e);
        }
        Thread.sleep(200);
      }
    }
  }

  private static List<Integer> freePorts(int count) {
    Set<Integer> ports = new LinkedHashSet<>();
    while (ports.size() < count) {
      ports.add(Services.freePort());
    }
    return List.copyOf(ports);
  }
}
