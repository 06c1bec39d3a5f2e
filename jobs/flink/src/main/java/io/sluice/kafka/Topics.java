package io.sluice.kafka;

import static java.util.stream.Collectors.toMap;

import io.sluice.errors.Failure;
import io.sluice.job.SourceContext;
import io.sluice.job.Stops;
import io.sluice.pipeline.Source.Kafka;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** One Kafka source of a job: what it asks the brokers, and how it words what goes wrong. */
record Topics(Kafka source, int index, SourceContext context) implements Serializable {

  /** The brokers did not answer in time. */
  static final class Unreachable extends Failure {
    private static final long serialVersionUID = 1L;

    private Unreachable(String message, Throwable cause) {
      super(message, cause);
    }
  }

  Properties properties() {
    return ClientSettings.of(source, index, context.follow());
  }

  AdminClient connect() {
    try {
      return AdminClient.create(properties());
    } catch (KafkaException e) {
      throw unusable(e);
    }
  }

  /** The names of all topics but Kafka's own. */
  Collection<String> list(Admin admin) {
    return answer(admin.listTopics().names());
  }

  /** Describes those of the topics that exist. */
  Map<String, TopicDescription> describe(Admin admin, Collection<String> names) {
    Map<String, TopicDescription> found = new HashMap<>();
    admin
        .describeTopics(names)
        .topicNameValues()
        .forEach(
            (name, description) -> {
              try {
                found.put(name, answer(description));
              } catch (UnknownTopicOrPartitionException absent) {
                found.remove(name);
              }
            });
    return found;
  }

  /** The ids of the partitions' topics, by name; a failure if one is missing. */
  Map<String, String> ids(Admin admin, Collection<TopicPartition> partitions) {
    List<String> names = partitions.stream().map(TopicPartition::topic).distinct().toList();
    Map<String, TopicDescription> found = describe(admin, names);
    Map<String, String> ids = new HashMap<>();
    for (String name : names) {
      TopicDescription topic = found.get(name);
      if (topic == null) {
        throw missing(name);
      }
      ids.put(name, topic.topicId().toString());
    }
    return ids;
  }

  /** The latest offset is the last stable one, so that no run waits on an open transaction. */
  Map<TopicPartition, Long> offsets(
      Admin admin, Collection<TopicPartition> partitions, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> asked =
        partitions.stream().collect(toMap(partition -> partition, partition -> which));
    ListOffsetsOptions committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
    return answer(admin.listOffsets(asked, committed).all()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
  }

  private <T> T answer(KafkaFuture<T> question) {
    try {
      return question.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for Kafka", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException absent) {
        throw absent;
      }
      if (e.getCause() instanceof RetriableException) {
        throw new Unreachable(
            "Kafka at %s did not answer: check bootstrap.servers and security.protocol, and that the brokers are up"
                .formatted(servers()),
            e);
      }
      throw unusable(e);
    }
  }

  Failure unusable(Exception cause) {
    return new Failure(
        "cannot use Kafka at %s (%s): check the source's properties"
            .formatted(servers(), Stops.rootCause(cause)),
        cause);
  }

  RuntimeException missing(String topic) {
    return Stops.stop(
        "Kafka at %s has no topic '%s': create it, or correct the source's topics"
            .formatted(servers(), topic));
  }

  RuntimeException recreated(String topic) {
    return Stops.stop(
        ("topic '%s' is not the one that this pipeline has loaded from: it was deleted and created"
                + " again, so its offsets now name other events. Read it in a pipeline of another"
                + " name, or under another topic name")
            .formatted(topic));
  }

  String servers() {
    return String.valueOf(source.properties().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG));
  }
}
