package io.sluice.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.events.EventBatch;
import io.sluice.job.SourceContext;
import io.sluice.job.Stops;
import io.sluice.pipeline.Pipeline;
import io.sluice.pipeline.PipelineFile;
import io.sluice.pipeline.Source;
import io.sluice.testing.KafkaBroker;
import io.sluice.testing.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.testutils.source.reader.TestingReaderContext;
import org.apache.flink.connector.testutils.source.reader.TestingReaderOutput;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PartitionsReaderTest {
  private static final List<KafkaPartitionSplit> PARTITION =
      List.of(new KafkaPartitionSplit(new TopicPartition("t", 0), 0));

  @TempDir Path folder;

  private final TestingReaderOutput<EventBatch> output = new TestingReaderOutput<>();

  @Test
  void readsOnWhenItIsGivenAPartitionAgain(@TempDir Path data) throws Exception {
    try (KafkaBroker broker = KafkaBroker.start(data);
        KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of());
        PartitionsReader reader = reader(topics(broker.address(), 60_000))) {
      broker.createTopic("t", 1);
      for (int batches = 1; batches <= 3; batches++) {
        reader.addSplits(PARTITION);
        producer.send(new ProducerRecord<>("t", new byte[] {'1'})).get();
        read(reader, batches);
      }
    }

    assertThat(output.getEmittedRecords())
        .extracting(batch -> batch.span().from(), batch -> batch.span().to())
        .containsExactly(tuple(0L, 1L), tuple(1L, 2L), tuple(2L, 3L));
  }

  @Test
  void silentBrokersEndAStreamOnlyAtItsFirstStart() throws Exception {
    Topics topics = topics("127.0.0.1:" + Services.freePort(), 300);
    try (AdminClient admin = topics.connect();
        PartitionsReader reader = reader(topics)) {
      assertThat(
              endsAStream(
                  () -> new Subscription(topics, false).getSubscribedTopicPartitions(admin)))
          .isTrue();
      assertThat(
              endsAStream(() -> new Subscription(topics, true).getSubscribedTopicPartitions(admin)))
          .isFalse();
      reader.addSplits(PARTITION);
      assertThat(endsAStream(() -> read(reader, 1))).isFalse();
    }
  }

  private static boolean endsAStream(ThrowingCallable work) {
    return Stops.isFinal(Stops.known(catchThrowable(work)).orElseThrow());
  }

  private void read(PartitionsReader reader, int batches) throws Exception {
    while (output.getEmittedRecords().size() < batches) {
      reader.isAvailable().get();
      reader.pollNext(output);
    }
  }

  private static PartitionsReader reader(Topics topics) {
    return new PartitionsReader(topics, new TestingReaderContext());
  }

  private Topics topics(String servers, int timeoutMillis) throws IOException {
    String text =
        """
        name: shop
        sources:
          - identify: {subject: s, version: 1}
            kafka:
              topics: [t]
              properties: {bootstrap.servers: '%s', default.api.timeout.ms: %d}
        """
            .formatted(servers, timeoutMillis);
    Pipeline pipeline =
        PipelineFile.load(Files.writeString(folder.resolve("sluice.yaml"), text)).pipeline();
    return new Topics(
        (Source.Kafka) pipeline.sources().get(0), 0, new SourceContext(pipeline, true));
  }
}
