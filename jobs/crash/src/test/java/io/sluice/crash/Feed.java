package io.sluice.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.testing.KafkaBroker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Sends numbered events without a break: to Kafka, to files that grow by parts of lines, and in
 * whole gzip files. An event's number says where it must end; audit.py holds the same rules.
 */
final class Feed implements AutoCloseable {
  static final String TOPIC = "events";
  static final List<String> SUBJECTS = List.of("a", "b", "c");

  /** The fewest events in a tick: enough that every commit has rows for every table. */
  private static final int TRICKLE = 100;

  private static final int MOST = 5000;
  private static final int TICK_MILLIS = 100;

  private final KafkaProducer<byte[], byte[]> kafka;
  private final Path folder;
  private final Random random;
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private volatile long goal;
  private final AtomicLong sent = new AtomicLong();
  private volatile int versions = 1;
  private boolean paused;
  private long growing;

  Feed(KafkaBroker broker, Path folder, long seed) {
    this.kafka =
        broker.producer(
            Map.of("delivery.timeout.ms", 900_000, "max.block.ms", 900_000, "batch.size", 65_536));
    this.folder = folder;
    this.random = new Random(seed);
    var unused = thread.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, MILLISECONDS);
  }

  /** Sends faster until this many have been sent in all. */
  void hurryTo(long events) {
    goal = events;
  }

  /** From now on, events name any version up to this one, which must be registered. */
  void use(int version) {
    versions = version;
  }

  /** Gives how many events there are, once all that were asked for are in their sources. */
  synchronized long pause() {
    paused = true;
    while (sent.get() < goal && failure.get() == null) {
      send(MOST);
    }
    kafka.flush();
    if (failure.get() != null) {
      throw new IllegalStateException("the feed failed", failure.get());
    }
    return sent.get();
  }

  synchronized void resume() {
    paused = false;
  }

  private synchronized void tick() {
    try {
      if (!paused) {
        send((int) Math.min(MOST, TRICKLE + Math.max(0, goal - sent.get()) / 10));
      }
    } catch (RuntimeException e) {
      failure.set(e);
    }
  }

  private void send(int count) {
    StringBuilder lines = new StringBuilder();
    for (long id = sent.get(); id < sent.get() + count; id++) {
      if (random.nextBoolean()) {
        lines.append(event(id)).append('\n');
      } else {
        var unused =
            kafka.send(
                new ProducerRecord<>(TOPIC, event(id).getBytes(UTF_8)),
                (stored, problem) -> failure.compareAndSet(null, problem));
      }
    }
    try {
      write(lines.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sent.addAndGet(count);
  }

  private void write(byte[] lines) throws IOException {
    int draw = random.nextInt(100);
    if (draw == 0) {
      Path whole = folder.resolveSibling("next.gz");
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(whole))) {
        out.write(lines);
      }
      Files.move(whole, folder.resolve(sent.get() + ".jsonl.gz"));
      growing = sent.get();
      return;
    }
    try (OutputStream out =
        Files.newOutputStream(folder.resolve(growing + ".jsonl"), CREATE, APPEND)) {
      int tear = random.nextInt(lines.length + 1);
      out.write(lines, 0, tear);
      Pause.millis(draw / 10);
      out.write(lines, tear, lines.length - tear);
    }
  }

  /** One in 50 names no known version, one in 7 needs a cast, and one in 11 breaks a rule. */
  private String event(long id) {
    String amount = Long.toString(id % 11 == 0 ? -1 : id % 1000);
    return "{\"s\":\""
        + SUBJECTS.get((int) (id % 3))
        + "\",\"v\":"
        + (id % 50 == 0 ? 9999 : Math.max(1, versions - random.nextInt(2)))
        + ",\"id\":"
        + id
        + ",\"amount\":"
        + (id % 7 == 0 ? '"' + amount + '"' : amount)
        + "}";
  }

  static String schema(int version) {
    return """
    {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"},
     "amount": {"type": "integer", "minimum": 0}, "since%d": {"type": "string"}}}
    """
        .formatted(version);
  }

  @Override
  public void close() {
    thread.shutdownNow();
    kafka.close(Duration.ZERO);
  }
}
