package io.sluice.kafka;

import static java.util.stream.Collectors.toSet;

import io.sluice.job.Outage;
import io.sluice.job.Stops;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.connector.kafka.source.enumerator.subscriber.KafkaSubscriber;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Finds a source's partitions, and stops the job if a topic is missing or has been replaced. Once
 * the brokers have answered, a streaming job waits through their outages.
 */
final class Subscription implements KafkaSubscriber {
  private static final long serialVersionUID = 1L;

  private final Topics topics;
  private final boolean restored;
  private final HashMap<String, String> ids = new HashMap<>();
  private transient @Nullable Set<TopicPartition> last;

  /** A job that is restored has run before, so silence is an outage and not a wrong address. */
  Subscription(Topics topics, boolean restored) {
    this.topics = topics;
    this.restored = restored;
  }

  @Override
  public Set<TopicPartition> getSubscribedTopicPartitions(AdminClient admin) {
    try {
      last = find(admin);
    } catch (Topics.Unreachable outage) {
      if (last == null) {
        throw restored ? new Outage(outage) : outage;
      }
      topics.context().notices().warn("waiting for Kafka at " + topics.servers());
    }
    return last;
  }

  private Set<TopicPartition> find(AdminClient admin) {
    String pattern = topics.source().topicPattern();
    Collection<String> names = pattern == null ? topics.source().topics() : match(admin, pattern);
    Map<String, TopicDescription> found = topics.describe(admin, names);
    for (String name : names) {
      TopicDescription topic = found.get(name);
      if (topic != null) {
        String id = topic.topicId().toString();
        if (!ids.computeIfAbsent(name, first -> id).equals(id)) {
          throw topics.recreated(name);
        }
      } else if (pattern == null) {
        throw topics.missing(name);
      }
    }
    return found.values().stream()
        .flatMap(
            topic ->
                topic.partitions().stream()
                    .map(partition -> new TopicPartition(topic.name(), partition.partition())))
        .collect(toSet());
  }

  private Collection<String> match(AdminClient admin, String pattern) {
    Collection<String> names =
        topics.list(admin).stream().filter(Pattern.compile(pattern).asMatchPredicate()).toList();
    if (names.isEmpty()) {
      String none = "no topic of Kafka at %s matches '%s'".formatted(topics.servers(), pattern);
      if (!topics.context().follow()) {
        throw Stops.stop(none + ": the pattern must match a whole name");
      }
      topics.context().notices().warn(none + " yet");
    }
    return names;
  }
}
