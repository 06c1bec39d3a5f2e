package io.sluice.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Report;
import io.sluice.registry.contents.Version;
import io.sluice.registry.store.Store;
import io.sluice.registry.store.ValidationIndex;
import io.sluice.schema.Label;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import io.sluice.server.workers.Workers;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The calls that read the registry. Each sees all that any server committed before it. */
record Reads(Store store, Workers workers) {
  private static final int PAGE = 100;
  private static final int LARGEST_PAGE = 1000;

  Object subjects(Call call) {
    Contents contents = store.mirror().contents();
    String prefix = call.query("prefix", "");
    Stream<String> names =
        contents.subjects().tailSet(call.query("after", ""), false).stream()
            .filter(name -> name.startsWith(prefix));
    return page(call, "subjects", names, name -> subject(name, contents.versions(name)));
  }

  Object versions(Call call) {
    Contents contents = store.mirror().contents();
    NavigableMap<Label, Version> all = contents.require(call.subject());
    String after = call.query("after");
    Stream<Label> labels =
        (after == null ? all : all.tailMap(Label.of(after), false)).keySet().stream();
    return page(
        call,
        "versions",
        labels,
        label -> Report.brief(contents, contents.require(call.subject(), label.toString())));
  }

  Object version(Call call) {
    Contents contents = store.mirror().contents();
    Version version = contents.require(call.subject(), call.path("version"));
    return Report.full(contents, store.mirror().log(contents), version);
  }

  Object validation(Call call) {
    Version version = store.mirror().identify(call.subject(), call.path("version"));
    Optional<ValidationIndex.Entry> entry =
        store.database().read(Optional.empty(), sql -> ValidationIndex.get(sql, version.id()));
    if (entry.isEmpty()) {
      workers.backfillNow();
      throw new HttpError(503, "this version is being indexed again: try again in a second");
    }
    return Call.object()
        .put("subject", version.subject())
        .put("version", version.label().toString())
        .put("revision", entry.get().revision())
        .putRawValue("schema", new RawValue(entry.get().schema()));
  }

  Object log(Call call) {
    List<String> page = store.page(call.number("after", 0, 0, Long.MAX_VALUE));
    return new Call.Raw(
        "application/x-ndjson; charset=utf-8",
        page.stream().map(entry -> entry + "\n").collect(Collectors.joining()));
  }

  Object changes(Call call) {
    return store.since(call.number("after", 0, 0, Long.MAX_VALUE));
  }

  private static JsonNode subject(String name, NavigableMap<Label, Version> versions) {
    return Call.object()
        .put("subject", name)
        .put("table", versions.lastEntry().getValue().table())
        .put("versions", versions.size())
        .put("latest", versions.lastKey().toString());
  }

  /** A page ends with the key to give as {@code after}, which later registrations do not shift. */
  private static <K> ObjectNode page(
      Call call, String name, Stream<K> keys, Function<K, JsonNode> item) {
    int limit = (int) call.number("limit", PAGE, 1, LARGEST_PAGE);
    List<K> found = keys.limit(limit + 1L).toList();
    ObjectNode page = Call.object();
    ArrayNode items = page.putArray(name);
    found.stream().limit(limit).map(item).forEach(items::add);
    return page.put("next", found.size() > limit ? found.get(limit - 1).toString() : null);
  }
}
