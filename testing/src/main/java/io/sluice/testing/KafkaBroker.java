package io.sluice.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, listening on loopback. It creates no topic unasked. */
public final class KafkaBroker implements AutoCloseable {
  private final String address;
  private final KafkaConfig config;
  private final Admin admin;
  private KafkaRaftServer server;

  private KafkaBroker(String address, KafkaConfig config) {
    this.address = address;
    this.config = config;
    this.server = started(config);
    this.admin = Admin.create(Map.of("bootstrap.servers", address));
  }

  /** Starts a broker that keeps its data in the folder, which must be empty. */
  public static KafkaBroker start(Path folder) throws IOException {
    String address = "127.0.0.1:" + Services.freePort();
    String controller = "127.0.0.1:" + Services.freePort();
    Properties settings = new Properties();
    settings.put("node.id", "1");
    settings.put("process.roles", "broker,controller");
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("log.dirs", folder.resolve("data").toString());
    settings.put("auto.create.topics.enable", "false");
    settings.put("controlled.shutdown.enable", "false");
    settings.put("log.cleaner.dedupe.buffer.size", "2097152");
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");

    Path file = folder.resolve("server.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file};
    StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream()));
    return new KafkaBroker(address, KafkaConfig.fromProps(settings));
  }

  private static KafkaRaftServer started(KafkaConfig config) {
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
    return server;
  }

  /** Stops the broker and keeps its data, as an outage would. */
  public void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  /** Starts the broker again on the same port. */
  public void resume() {
    server = started(config);
  }

  /** The value for {@code bootstrap.servers}. */
  public String address() {
    return address;
  }

  /** A client that the broker closes. */
  public Admin admin() {
    return admin;
  }

  /** Returns once every partition has a leader. */
  public void createTopic(String name, int partitions)
      throws ExecutionException, InterruptedException {
    admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
    try (KafkaProducer<byte[], byte[]> producer = producer(Map.of())) {
      producer.partitionsFor(name);
    }
  }

  /** A producer of bytes with these further settings, for the caller to close. */
  public KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("bootstrap.servers", address);
    return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public void close() {
    admin.close();
    stop();
  }
}
