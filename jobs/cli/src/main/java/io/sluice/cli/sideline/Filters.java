package io.sluice.cli.sideline;

import io.sluice.cli.Options;
import io.sluice.errors.Refusal;
import io.sluice.events.Reason;
import io.sluice.events.Tally;
import io.sluice.lake.SidelineEntry;
import io.sluice.sideline.Filter;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select entries, which all of the sideline's commands share. */
final class Filters {
  private static final Pattern AGO = Pattern.compile("([0-9]{1,6})([smhd])");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);
  private static final Pattern OFFSET = Pattern.compile("T.*[Z+-]");

  @Option(names = "--subject", paramLabel = "SUBJECT", description = "Only events of this subject.")
  @Nullable String subject;

  @Option(names = "--version", paramLabel = "LABEL", description = "Only events of this version.")
  @Nullable String version;

  @Option(
      names = "--reason",
      paramLabel = "REASON",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  @Nullable Reason reason;

  @Option(
      names = "--path",
      paramLabel = "POINTER",
      description = "Only events that failed here, such as /lines/*/price.")
  @Nullable String path;

  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Only events with this _source, or of this folder or topic.")
  @Nullable String source;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only events sidelined from then on: 2026-03-01, 2026-03-01T10:00 (UTC), or 2h for that long ago.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Only events sidelined before then.")
  @Nullable String until;

  boolean isEmpty() {
    return words().isEmpty();
  }

  Filter open(Options options) {
    return filter(options, SidelineEntry.Status.OPEN);
  }

  Filter filter(Options options, SidelineEntry.Status status) {
    if (path != null && !path.isEmpty() && !path.startsWith("/")) {
      throw new Refusal("--path takes a JSON Pointer, such as /" + path);
    }
    return new Filter(
        options.pipelineFile().pipeline().name(),
        status,
        subject,
        version,
        reason,
        path,
        source,
        time("--since", since),
        time("--until", until));
  }

  /** What to type to run another of the sideline's commands on the same events. */
  String command(Options options, String... words) {
    return options.command(
        Stream.of(List.of("sideline"), List.of(words), words())
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  /** The same filters, narrowed to one cause as far as options can. */
  Filters narrowed(Tally.CauseKey cause) {
    Filters narrow = new Filters();
    narrow.subject = cause.subject();
    narrow.version = cause.version();
    narrow.reason = cause.reason();
    narrow.path = cause.path();
    narrow.source = source;
    narrow.since = since;
    narrow.until = until;
    return narrow;
  }

  /** Says that the filters select nothing. */
  String none(SidelineEntry.Status status) {
    return isEmpty() ? "No sidelined event is " + status + "." : "No " + status + " event matches.";
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    List<String> names =
        List.of("subject", "version", "reason", "path", "source", "since", "until");
    List<@Nullable Object> values =
        Arrays.asList(subject, version, reason, path, source, since, until);
    for (int i = 0; i < names.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        words.addAll(List.of("--" + names.get(i), value.toString()));
      }
    }
    return words;
  }

  private static @Nullable Instant time(String option, @Nullable String text) {
    if (text == null) {
      return null;
    }
    Matcher ago = AGO.matcher(text);
    if (ago.matches()) {
      return Instant.now()
          .minus(Long.parseLong(ago.group(1)), Objects.requireNonNull(UNITS.get(ago.group(2))));
    }
    String iso = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
    iso += iso.contains("T") ? "" : "T00:00";
    try {
      return OffsetDateTime.parse(OFFSET.matcher(iso).find() ? iso : iso + "Z").toInstant();
    } catch (DateTimeParseException e) {
      throw new Refusal(
          "%s takes a date or time such as 2026-03-01 or 2026-03-01T10:00Z, or an age such as 2h, and not '%s'"
              .formatted(option, text),
          e);
    }
  }
}
