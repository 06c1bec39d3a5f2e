package io.sluice.draft;

import io.sluice.errors.Refusal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pipeline that {@code init} writes when it has no samples. */
final class Starter {
  private static final String SCHEMA =
      """
      {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "required": ["id", "placed_at"],
        "properties": {
          "id": {"type": "integer"},
          "placed_at": {"type": "string", "format": "date-time"},
          "total": {"type": "number", "multipleOf": 0.01, "minimum": 0},
          "note": {"type": "string"}
        }
      }
      """;
  private static final String EVENTS =
      """
      {"kind": "orders", "version": 1, "id": 1, "placed_at": "2026-03-02T09:30:00Z", "total": 19.99}
      {"kind": "orders", "version": 1, "id": 2, "placed_at": "2026-03-02T09:41:10Z", "total": 5, "note": "a gift"}
      {"kind": "orders", "version": 1, "id": "3", "placed_at": "2026-03-02T11:05:00+01:00", "total": "42.50"}
      """;

  private Starter() {}

  static Draft draft(Path pipelineFile) {
    Path events = pipelineFile.resolveSibling("events");
    if (Files.exists(events) && !isEmptyFolder(events)) {
      throw new Refusal(
          "%s exists, and made-up events must not mix with yours. To draft schemas for them, give it as the sample: init %s"
              .formatted(events, events));
    }
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(pipelineFile.resolveSibling("schemas/orders/1.json"), SCHEMA);
    files.put(events.resolve("orders.jsonl"), EVENTS);
    PipelineText.Entry source =
        new PipelineText.Entry(
            "events/", StandardCharsets.UTF_8, new Naming.Fields("/kind", "/version").yaml());
    files.put(pipelineFile, PipelineText.of(Draft.folderOf(pipelineFile), List.of(source)));
    return new Draft(files, List.of());
  }

  private static boolean isEmptyFolder(Path path) {
    String[] names = path.toFile().list();
    return names != null && names.length == 0;
  }
}
