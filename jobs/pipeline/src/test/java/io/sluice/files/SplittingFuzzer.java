package io.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.events.Checksums;
import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Span;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * A Jazzer target. Whatever a file holds, however it is cut into splits and batches, and wherever a
 * run is killed, the events are those of one pass, each with the bytes that lie at its offset.
 */
public final class SplittingFuzzer {
  static final int SETTINGS = 5;
  static final List<String> EXTENSIONS = List.of(".jsonl", ".json", ".csv", ".tsv");

  private static final Project PROJECT =
      new Project(Project.unchecked(() -> Files.createTempDirectory("sluice-splitting")))
          .configure("limits: {event_size: 40, nesting: 4}", "files: in, settle: 0s");

  private SplittingFuzzer() {}

  /** The first bytes choose the format, the sizes and the kills; the rest is the file. */
  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < SETTINGS) {
      return;
    }
    byte[] content = Arrays.copyOfRange(input, SETTINGS, input.length);
    boolean gzipped = (input[1] & 7) == 7;
    String name = "in/a" + EXTENSIONS.get(input[0] & 3) + (gzipped ? ".gz" : "");
    PROJECT.write(name, gzipped ? Project.gzip(content) : content);
    try {
      compare(content, input[2] & 0xFF, input[3] & 0xFF, new Random(input[4]));
    } finally {
      PROJECT.delete(name);
    }
  }

  private static void compare(byte[] content, int splitBytes, int batchBytes, Random kills) {
    Loader onePass = new Loader(PROJECT);
    onePass.run();
    int problems = PROJECT.problems.size();

    Loader pieces = new Loader(PROJECT);
    pieces.begin();
    pieces.waited = Duration.ofSeconds(1);
    pieces.splitBytes = 1 + splitBytes;
    pieces.batchBytes = 1 + batchBytes;
    for (int start = 3; start > 0; start--) {
      boolean last = start == 1;
      PROJECT.problems.clear();
      try (Loader.Job job = pieces.new Job(0, false)) {
        job.read(job.planner.plan(0), () -> !last && kills.nextInt(3) == 0);
      }
    }

    assertThat(describe(pieces, content)).isEqualTo(describe(onePass, content));
    assertThat(skipped(pieces)).isEqualTo(skipped(onePass));
    assertThat(PROJECT.problems).hasSize(problems);
    assertThat(pieces.positions()).hasSizeLessThanOrEqualTo(1);
    for (Span span : pieces.positions()) {
      assertThat(span.from()).isZero();
      assertThat(span.checksum()).isEqualTo(Checksums.of(content, 0, (int) span.to()));
      if (problems == 0 && !pieces.events().isEmpty()) {
        assertThat(span.to()).isEqualTo(content.length);
      }
    }
    assertThat(pieces.run()).isEmpty();
  }

  private static List<String> describe(Loader loader, byte[] content) {
    return loader.committed.stream()
        .flatMap(batch -> batch.events().stream())
        .sorted(Comparator.comparingLong(Event::offset))
        .map(event -> describe(event, loader, content))
        .toList();
  }

  private static String describe(Event event, Loader loader, byte[] content) {
    String file = event.unreadable() == null ? null : event.unreadable().payloadFile();
    byte[] bytes = file == null ? event.payload() : loader.overflow.get(file).toByteArray();
    int offset = (int) event.offset();
    assertThat(bytes).isEqualTo(Arrays.copyOfRange(content, offset, offset + bytes.length));
    return "%d %s %s %s"
        .formatted(
            offset,
            new String(bytes, StandardCharsets.ISO_8859_1),
            event.cells(),
            event.unreadable());
  }

  private static int skipped(Loader loader) {
    return loader.committed.stream().mapToInt(EventBatch::skipped).sum();
  }
}
