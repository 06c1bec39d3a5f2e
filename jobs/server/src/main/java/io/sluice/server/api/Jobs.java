package io.sluice.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Failure;
import io.sluice.registry.Outcome;
import io.sluice.registry.Submission;
import io.sluice.registry.contents.Stored;
import io.sluice.registry.plan.Publication;
import io.sluice.registry.plan.SubjectNames;
import io.sluice.registry.queue.JobQueue.Job;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import io.sluice.server.workers.Workers;
import io.sluice.settings.Limits;
import java.util.List;
import java.util.Optional;

/** The calls that queue a registration, and the one that follows it. */
record Jobs(Workers workers, Limits limits, Dialect dialect) {
  private static final int SUBMISSION_BYTES = 128 << 20;

  Object publish(Call call) {
    SubjectNames.check(call.subject());
    String label = call.query("version");
    Label version = label == null ? null : Label.of(label);
    Dialect fallback = Dialect.named(call.query("dialect", dialect.toString()));
    byte[] body =
        call.body(limits.schemaBytes(), "split it with $ref, or raise limits.schema_size");
    JsonNode schema = Documents.parse(body, call.yaml(), limits);
    return call.accepted(
        workers.queue(new Publication(call.subject(), version, schema, fallback, List.of())));
  }

  Object submit(Call call) {
    byte[] body = call.body(SUBMISSION_BYTES, "register these schemas straight into the database");
    Submission submission;
    try {
      submission = Stored.decode(new String(body, UTF_8), Submission.class);
    } catch (Failure e) {
      throw new HttpError(400, "the body is not a submission: use `sluice schema register`");
    }
    return call.accepted(workers.queue(submission));
  }

  Object job(Call call) {
    Job job =
        Optional.of(call.path("job"))
            .filter(id -> id.matches("[0-9]{1,18}"))
            .flatMap(id -> workers.job(Long.parseLong(id)))
            .orElseThrow(
                () -> new HttpError(404, "there is no such job; jobs are kept for 7 days"));
    ObjectNode answer = Call.object().put("job", job.id());
    Outcome outcome = job.outcome();
    if (outcome == null) {
      return answer.put("state", "pending");
    }
    answer.put("state", outcome instanceof Outcome.Failed ? "failed" : "done");
    return answer.<ObjectNode>setAll((ObjectNode) Stored.tree(outcome));
  }
}
