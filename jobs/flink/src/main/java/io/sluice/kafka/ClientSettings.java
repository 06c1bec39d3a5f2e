package io.sluice.kafka;

import io.sluice.errors.Refusal;
import io.sluice.pipeline.Source.Kafka;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The properties of a source's Kafka clients: our defaults, the user's, then those we rely on. */
final class ClientSettings {
  /** Set to true, it lets a run go past offsets that expired before they were loaded. */
  static final String SKIP_EXPIRED = "sluice.skip.expired";

  private static final String DISCOVERY = KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key();

  private static final Map<String, String> DEFAULTS =
      Map.of(
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
          "4000",
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
          "16777216",
          ConsumerConfig.RECEIVE_BUFFER_CONFIG,
          "-1",
          ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG,
          "false",
          KafkaSourceOptions.REGISTER_KAFKA_CONSUMER_METRICS.key(),
          "false",
          DISCOVERY,
          "2000");

  private static final Map<String, String> FIXED =
      Map.of(
          ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none",
          ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
          ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false",
          ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName(),
          ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());

  private ClientSettings() {}

  static Properties of(Kafka source, int index, boolean follow) {
    Properties all = new Properties();
    all.putAll(DEFAULTS);
    all.put(KafkaSourceOptions.CLIENT_ID_PREFIX.key(), "sluice-" + index);
    // Kafka wants the time for a whole call to be no less than the time for one request.
    String patience = ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG;
    String request = ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG;
    all.put(patience, source.properties().getOrDefault(request, "15000"));
    all.put(request, source.properties().getOrDefault(patience, "15000"));
    all.putAll(source.properties());
    all.putAll(FIXED);
    if (!follow) {
      all.put(DISCOVERY, "-1");
    }
    return all;
  }

  static boolean skipsExpired(Kafka source) {
    return Boolean.parseBoolean(source.properties().get(SKIP_EXPIRED));
  }

  /** Refuses properties that Kafka would, in words that quote no password. */
  static void check(Kafka source, int index) {
    String place = "sources[%d].kafka.properties".formatted(index);
    ConsumerConfig parsed;
    try {
      parsed = new ConsumerConfig(of(source, index, true));
    } catch (KafkaException e) {
      throw new Refusal(String.valueOf(e.getMessage()), e).within(place);
    }
    if (parsed.getPassword(SaslConfigs.SASL_JAAS_CONFIG) != null) {
      try {
        JaasContext.loadClientContext(parsed.values());
      } catch (IllegalArgumentException | KafkaException quotesTheSecret) {
        throw new Refusal(
                "sasl.jaas.config is not of the form: LoginModule required name=\"value\" ...;")
            .within(place);
      }
    }
  }
}
