package io.sluice.draft;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.identify.NamePattern;
import io.sluice.schema.Label;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the fields that name events' subjects and versions. Such a field has one of the usual
 * names, is in every event, and has few values.
 */
final class Survey {
  /** In order of preference, and without case or punctuation. */
  private static final List<String> SUBJECT_NAMES =
      List.of(
          "schema",
          "schemauri",
          "schemaurl",
          "dataschema",
          "schemaname",
          "schemaid",
          "kind",
          "eventtype",
          "eventname",
          "event",
          "messagetype",
          "recordtype",
          "detailtype",
          "type",
          "subject");

  /** Names that are as often plain data, such as a payment's type. */
  private static final Set<String> DOUBTFUL = Set.of("type", "subject");

  private static final List<String> VERSION_NAMES =
      List.of("schemaversion", "eventversion", "version", "ver", "v");
  private static final Set<String> WRAPPERS = Set.of("meta", "metadata", "header", "headers");
  private static final Set<String> PAYLOADS = Set.of("data", "payload", "body");
  private static final Pattern PUNCTUATION = Pattern.compile("[-_ @$]");
  private static final Pattern VERSIONED =
      Pattern.compile(
          "(https?://[^/{}*]+/|(?:[\\w-]+:)+|/|)[^:]+?"
              + "(/jsonschema/|[/:@]|[._-](?=v))v?\\d+(?:[.-]\\d+)*((?:\\.json)?#?)");
  private static final int MAX_NAME = 20;
  private static final int MAX_VALUE = 200;
  private static final int MAX_VERSIONS = 50;

  private final Map<String, Candidate> candidates = new LinkedHashMap<>();
  private final Set<String> rootKeys = new HashSet<>();
  private final Map<String, Long> payloads = new LinkedHashMap<>();
  private long events;
  private boolean csv;

  void add(JsonNode event, boolean fromCsv) {
    events++;
    csv |= fromCsv;
    List<String> keys = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : event.properties()) {
      keys.add(field.getKey());
      if (rootKeys.size() < Candidate.MAX_KEYS) {
        rootKeys.add(field.getKey());
      }
      if (PAYLOADS.contains(field.getKey()) && field.getValue().isObject()) {
        payloads.merge(field.getKey(), 1L, Long::sum);
        field.getValue().fieldNames().forEachRemaining(keys::add);
      }
    }
    look(event, "", keys.subList(0, Math.min(keys.size(), Candidate.MAX_KEYS)));
  }

  void add(Survey other) {
    events += other.events;
    csv |= other.csv;
    rootKeys.addAll(other.rootKeys);
    other.payloads.forEach((key, count) -> payloads.merge(key, count, Long::sum));
    other.candidates.values().forEach(each -> candidate(each.pointer, each.name).add(each));
  }

  /** Null if the events do not name their subject. */
  @Nullable Naming naming() {
    Naming patterned =
        inEveryEvent(SUBJECT_NAMES)
            .map(Survey::patterned)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (patterned != null) {
      return patterned;
    }
    String version = versionField(VERSION_NAMES);
    return inEveryEvent(SUBJECT_NAMES)
        .filter(field -> field.all(Survey::isSubject))
        .filter(
            field ->
                version != null
                    || field.tellsShapesApart()
                    || !(csv || DOUBTFUL.contains(field.name)))
        .findFirst()
        .map(field -> new Naming.Fields(field.pointer, version))
        .orElse(null);
  }

  /** For events that do not name their subject. A bare "version" may then be anything's. */
  Naming naming(String subject) {
    return new Naming.Fixed(subject, versionField(VERSION_NAMES.subList(0, 2)));
  }

  /** The pointer of an object that holds all of each event but its name; else empty. */
  String payload(Naming naming) {
    List<String> others =
        rootKeys.stream().filter(key -> !naming.fields().contains("/" + key)).toList();
    return !naming.fields().isEmpty()
            && others.size() == 1
            && payloads.getOrDefault(others.get(0), 0L) == events
        ? "/" + others.get(0)
        : "";
  }

  /** Says so if a field would have named the subject, had a few events not lacked it. */
  Optional<String> nearMiss() {
    return candidates.values().stream()
        .filter(field -> SUBJECT_NAMES.contains(field.name) && !DOUBTFUL.contains(field.name))
        .filter(field -> field.count() < events && field.count() > events / 2)
        .findFirst()
        .map(
            field ->
                "%s may name the subject, but it is missing from %d of the %d events"
                    .formatted(field.pointer, events - field.count(), events));
  }

  private void look(JsonNode object, String prefix, List<String> keys) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String key = field.getKey();
      JsonNode value = field.getValue();
      if (prefix.isEmpty() && WRAPPERS.contains(key)) {
        look(value, "/" + key, keys);
      } else if ((value.isTextual() || value.isNumber()) && key.length() <= MAX_NAME) {
        String name = PUNCTUATION.matcher(key).replaceAll("").toLowerCase(Locale.ROOT);
        if ((SUBJECT_NAMES.contains(name) || VERSION_NAMES.contains(name))
            && value.asText().length() <= MAX_VALUE) {
          candidate(prefix + "/" + key, name).add(value.asText(), keys);
        }
      }
    }
  }

  /** Past a hundred spellings of the names, further ones are not kept. */
  private Candidate candidate(String pointer, String name) {
    Candidate candidate = candidates.getOrDefault(pointer, new Candidate(pointer, name));
    if (candidates.size() < Candidate.MAX_KEYS) {
      candidates.put(pointer, candidate);
    }
    return candidate;
  }

  private Stream<Candidate> inEveryEvent(List<String> names) {
    return candidates.values().stream()
        .filter(field -> field.count() == events && names.contains(field.name))
        .sorted(Comparator.comparing(field -> names.indexOf(field.name)));
  }

  private @Nullable String versionField(List<String> names) {
    return inEveryEvent(names)
        .filter(field -> field.values().size() <= MAX_VERSIONS)
        .filter(field -> field.all(value -> Label.tryParse(value) != null))
        .findFirst()
        .map(field -> field.pointer)
        .orElse(null);
  }

  /** Takes a pattern from the field's first value, and keeps it if it reads all of the others. */
  private static @Nullable Naming patterned(Candidate field) {
    Matcher form = VERSIONED.matcher(field.values().iterator().next());
    if (!form.matches()) {
      return null;
    }
    NamePattern pattern =
        NamePattern.of(form.group(1) + "{subject}" + form.group(2) + "{version}" + form.group(3));
    Predicate<String> reads =
        value -> {
          NamePattern.Match match = pattern.match(value);
          return match != null
              && isSubject(String.valueOf(match.subject()))
              && Label.tryParse(String.valueOf(match.version())) != null;
        };
    return field.all(reads) ? new Naming.Patterned(field.pointer, pattern) : null;
  }

  private static boolean isSubject(String value) {
    return Naming.SUBJECT.matcher(value).matches() && Label.tryParse(value) == null;
  }
}
