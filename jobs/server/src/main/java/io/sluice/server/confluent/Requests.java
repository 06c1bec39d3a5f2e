package io.sluice.server.confluent;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import io.sluice.schema.Documents;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import io.sluice.settings.Limits;

/** Reads the JSON objects that Confluent's clients send. */
final class Requests {
  /** Room for all of a request but its schema. */
  static final int SMALL = 64 << 10;

  private Requests() {}

  static JsonNode object(Call call, long limit) {
    byte[] body = call.body(limit, "split the schema with references, or raise limits.schema_size");
    Limits usual = Limits.DEFAULT;
    Limits roomy =
        new Limits(
            usual.eventBytes(),
            usual.nesting(),
            usual.numberChars(),
            usual.patternTime(),
            body.length,
            usual.refExpansion());
    try {
      JsonNode request = Documents.parse(body, false, roomy);
      if (request.isObject()) {
        return request;
      }
    } catch (Refusal refusal) {
      if (body.length > 0) {
        throw new HttpError(400, "The request's body, " + refusal.getMessage());
      }
    }
    throw new HttpError(400, "The request's body must be a JSON object.");
  }
}
