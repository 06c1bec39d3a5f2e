package io.sluice.kafka;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.sluice.events.Span;
import io.sluice.job.SourceContext;
import io.sluice.pipeline.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Copies one source's committed positions to a consumer group, for tools that watch lag. Nothing
 * reads them back, and no commit waits for this or fails by it.
 */
public final class GroupOffsets implements AutoCloseable {
  private static final Pattern PARTITION = Pattern.compile("([a-zA-Z0-9._-]+)-([0-9]{1,9})");
  private static final int SECONDS_TO_FINISH = 5;

  private final Topics topics;
  private final String group;

  /** What the group is yet to be told. */
  private final Map<TopicPartition, OffsetAndMetadata> untold = new ConcurrentHashMap<>();

  /** A send takes all that is untold, so one that waits stands for any number. */
  private final ExecutorService sender =
      new ThreadPoolExecutor(
          1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.DiscardPolicy());

  private volatile @Nullable Admin admin;

  private GroupOffsets(Topics topics) {
    this.topics = topics;
    this.group =
        topics
            .source()
            .properties()
            .getOrDefault(
                ConsumerConfig.GROUP_ID_CONFIG, "sluice-" + topics.context().pipeline().name());
  }

  /** One for each Kafka source that has not turned this off. */
  public static List<GroupOffsets> of(SourceContext context) {
    List<Source> sources = context.pipeline().sources();
    List<GroupOffsets> all = new ArrayList<>();
    for (int index = 0; index < sources.size(); index++) {
      if (sources.get(index) instanceof Source.Kafka kafka
          && !"false"
              .equalsIgnoreCase(
                  kafka.properties().get(KafkaSourceOptions.COMMIT_OFFSETS_ON_CHECKPOINT.key()))) {
        all.add(new GroupOffsets(new Topics(kafka, index, context)));
      }
    }
    return all;
  }

  /** Takes a commit's spans, of any source, and returns at once. */
  public void committed(List<Span> spans) {
    for (Span span : spans) {
      Matcher name = PARTITION.matcher(span.source());
      if (name.matches() && reads(name.group(1))) {
        untold.merge(
            new TopicPartition(name.group(1), Integer.parseInt(name.group(2))),
            new OffsetAndMetadata(span.to()),
            (a, b) -> a.offset() > b.offset() ? a : b);
      }
    }
    if (!untold.isEmpty()) {
      sender.execute(this::send);
    }
  }

  private boolean reads(String topic) {
    String pattern = topics.source().topicPattern();
    return pattern == null ? topics.source().topics().contains(topic) : topic.matches(pattern);
  }

  private void send() {
    Map<TopicPartition, OffsetAndMetadata> offsets = Map.copyOf(untold);
    try {
      Admin client = admin == null ? topics.connect() : admin;
      admin = client;
      client.alterConsumerGroupOffsets(group, offsets).all().get();
      offsets.forEach(untold::remove);
    } catch (ExecutionException | RuntimeException e) {
      topics
          .context()
          .notices()
          .warn(
              "the consumer group '%s' is behind (%s). That misleads lag tools, and loses nothing"
                  .formatted(
                      group,
                      Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Gives the last offsets a few seconds to arrive. */
  @Override
  public void close() {
    sender.shutdown();
    try {
      var unused = sender.awaitTermination(SECONDS_TO_FINISH, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      sender.shutdownNow();
      Admin client = admin;
      if (client != null) {
        client.close(Duration.ZERO);
      }
    }
  }
}
