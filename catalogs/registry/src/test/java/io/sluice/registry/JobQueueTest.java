package io.sluice.registry;

import static io.sluice.registry.Schemas.ID;
import static io.sluice.registry.Schemas.NAME;
import static io.sluice.registry.Schemas.TEXT_ID;
import static io.sluice.registry.Schemas.json;
import static io.sluice.registry.Schemas.names;
import static io.sluice.registry.Schemas.pipeline;
import static io.sluice.registry.Schemas.referring;
import static io.sluice.registry.Schemas.shop;
import static io.sluice.registry.Schemas.target;
import static io.sluice.registry.Schemas.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.registry.contents.Mapping;
import io.sluice.registry.plan.Publication;
import io.sluice.registry.queue.JobQueue;
import io.sluice.registry.queue.Rebuilds;
import io.sluice.registry.store.Store;
import io.sluice.registry.store.ValidationIndex;
import io.sluice.schema.Dialect;
import io.sluice.schema.Label;
import io.sluice.settings.Limits;
import io.sluice.settings.Policies.Action;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the workers' steps one at a time. */
class JobQueueTest {
  @TempDir Path folder;
  private Registry registry;
  private Store store;
  private JobQueue jobs;
  private Rebuilds rebuilds;

  @BeforeEach
  void open() {
    Map<String, String> settings = Map.of("url", "jdbc:sqlite:" + folder.resolve("registry.db"));
    registry = Registry.open(settings, Limits.DEFAULT);
    store = Store.open(settings);
    jobs = new JobQueue(store, Limits.DEFAULT);
    rebuilds = new Rebuilds(store, Limits.DEFAULT);
  }

  @AfterEach
  void close() {
    registry.close();
    store.close();
  }

  private void restart() {
    close();
    open();
  }

  private long queue(String subject, String label, String body) {
    Label version = label == null ? null : Label.of(label);
    return jobs.add(new Publication(subject, version, json(body), Dialect.DRAFT_7, List.of()));
  }

  private Outcome publish(String subject, String label, String body) {
    long id = queue(subject, label, body);
    assertThat(jobs.runNext()).isTrue();
    return jobs.job(id).orElseThrow().outcome();
  }

  private String refusal(String subject, String label, String body) {
    return ((Outcome.Failed) publish(subject, label, body)).error();
  }

  private Map<Integer, Integer> index() {
    return store.database().read(Map.of(), ValidationIndex::revisions);
  }

  @Test
  void eachStepSurvivesARestartAndDependantsWaitForTheirs() {
    registry.register(
        shop(version("base", "1", ID), version("user", "1", referring("sluice:base"))));
    long id = queue("base", null, NAME);

    restart();
    assertThat(jobs.job(id).orElseThrow().outcome()).isNull();
    assertThat(jobs.runNext()).isTrue();
    assertThat(jobs.job(id).orElseThrow().outcome())
        .isEqualTo(
            new Outcome.Published(
                "base",
                Label.of("2"),
                3,
                1,
                true,
                List.of(new Mapping("/name", "name", "string", false)),
                List.of()));
    assertThat(index()).isEqualTo(Map.of(1, 1, 2, 1, 3, 1));

    restart();
    assertThat(rebuilds.findDependants()).isTrue();
    restart();
    assertThat(rebuilds.runSome()).isTrue();
    assertThat(index()).isEqualTo(Map.of(1, 1, 2, 2, 3, 1));
    assertThat(rebuilds.pending() + jobs.pending()).isZero();
    assertThat(rebuilds.backfill()).isZero();
  }

  @Test
  void aCommandFinishesTheRebuildsThatAServerLeft() {
    registry.register(
        shop(version("base", "1", ID), version("user", "1", referring("sluice:base"))));
    publish("base", null, NAME);
    rebuilds.findDependants();

    assertThat(names(registry.register(shop()).added())).containsExactly("user@1#2");
    assertThat(rebuilds.runSome()).isTrue();
    assertThat(registry.all()).hasSize(4);
  }

  @Test
  void theBackfillMendsMissingAndStaleEntriesWithNoNewRevision() {
    registry.register(shop(version("a", "1", ID), version("b", "1", ID), version("c", "1", ID)));
    store.database().write(sql -> sql.update("DELETE FROM sluice_index WHERE id = 1"));
    store.database().write(sql -> sql.update("UPDATE sluice_index SET revision = 0 WHERE id = 2"));

    assertThat(rebuilds.backfill()).isEqualTo(2);
    rebuilds.runSome();

    assertThat(index()).isEqualTo(Map.of(1, 1, 2, 1, 3, 1));
    assertThat(registry.all()).hasSize(3);
  }

  @Test
  void aPipelinesSettingsApplyToWhatProducersPublish() {
    registry.register(pipeline("shop", "{'on_violation': 'sideline'}", version("o", "1", ID)));

    publish("o", null, NAME);
    publish("unheard-of", null, NAME);

    assertThat(registry.all())
        .hasSize(3)
        .allMatch(revision -> revision.policies().onViolation() == Action.SIDELINE);
  }

  @Test
  void aProducerNeitherSetsNorRemovesPolicies() {
    String strict = "{'x-sluice': {'on_violation': 'sideline', 'compatibility': 'full'}, ";
    registry.register(shop(version("o", "1", strict + ID.substring(1))));

    assertThat(refusal("p", null, strict + ID.substring(1))).contains("/x-sluice/on_violation");
    assertThat(refusal("o", "1", ID)).contains("only its pipeline");
    assertThat(publish("o", null, TEXT_ID))
        .isInstanceOfSatisfying(
            Outcome.Failed.class, failed -> assertThat(failed.incompatible()).isTrue());
    assertThat(publish("p", null, "{'x-sluice': {'time_zone': 'UTC'}}"))
        .isInstanceOf(Outcome.Published.class);
  }

  @Test
  void aProducerCannotDrawOtherSubjectsReferencesToItself() {
    registry.register(shop(target("t.json", ID), version("o", "1", referring("../t.json"))));

    assertThat(refusal("p", null, "{'$id': '/t.json'}")).contains("o version 1", "another $id");
    assertThat(publish("p", null, "{'$id': 'urn:x:shared'}")).isInstanceOf(Outcome.Published.class);
    assertThat(publish("q", null, "{'$id': 'urn:x:shared'}")).isInstanceOf(Outcome.Published.class);
  }

  @Test
  void onlyFinishedJobsAreForgotten() {
    publish("o", null, ID);
    long pending = queue("o", null, NAME);

    jobs.forget(Instant.now().plusSeconds(60));

    assertThat(jobs.job(pending - 1)).isEmpty();
    assertThat(jobs.job(pending)).isPresent();
  }
}
