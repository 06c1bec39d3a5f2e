package io.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import io.sluice.events.Checksums;
import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Span;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a file holds, however it is cut into splits and batches, and wherever a run is killed,
 * the events are those of one pass, each with the bytes that lie at its offset.
 */
class SplittingFuzzTest {
  /** An input's first bytes choose the format, the sizes and the kills. The rest is the file. */
  private static final int SETTINGS = 5;

  private static final List<String> EXTENSIONS = List.of(".jsonl", ".json", ".csv", ".tsv");
  private static final List<String> HEADERS = List.of("", "", "id,name\n", "id\tname\r");
  private static final List<String> PIECES =
      List.of(
          "{\"id\":1}",
          "{",
          "}",
          "[",
          "]",
          "\"",
          "\\",
          ":",
          ",",
          ",",
          "\t",
          " ",
          "\n",
          "\n",
          "\r\n",
          "\r",
          "a",
          "é",
          "\uFEFF",
          "\"b\"",
          "x".repeat(37),
          "id,name\n");

  private static Project project;

  @BeforeAll
  static void create(@TempDir Path folder) {
    project =
        new Project(folder)
            .configure("limits: {event_size: 40, nesting: 4}", "files: in, settle: 0s");
  }

  static Stream<byte[]> seeds() {
    Random random = new Random(1);
    return Stream.generate(() -> input(random)).limit(24);
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  @Timeout(120)
  void anyInputGivesTheEventsOfOnePass(byte @NotNull @WithLength(max = 400) [] input) {
    if (input.length >= SETTINGS) {
      check(input);
    }
  }

  @Test
  void soDoesAnyMixOfWhatTheFormatsAreMadeOf() {
    Random random = new Random(2);
    for (int i = 0; i < 1000; i++) {
      byte[] input = input(random);
      assertThatCode(() -> check(input)).as(Arrays.toString(input)).doesNotThrowAnyException();
    }
  }

  private static byte[] input(Random random) {
    int format = random.nextInt(EXTENSIONS.size());
    StringBuilder text = new StringBuilder("-".repeat(SETTINGS)).append(HEADERS.get(format));
    for (int n = random.nextInt(40); n > 0; n--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    byte[] input = text.toString().getBytes(StandardCharsets.UTF_8);
    input[0] = (byte) format;
    for (int setting = 1; setting < SETTINGS; setting++) {
      input[setting] = (byte) random.nextInt(24);
    }
    return input;
  }

  private static void check(byte[] input) {
    byte[] content = Arrays.copyOfRange(input, SETTINGS, input.length);
    boolean gzipped = (input[1] & 7) == 7;
    String name = "in/a" + EXTENSIONS.get(input[0] & 3) + (gzipped ? ".gz" : "");
    project.write(name, gzipped ? Project.gzip(content) : content);
    try {
      compare(content, input[2] & 0xFF, input[3] & 0xFF, new Random(input[4]));
    } finally {
      project.delete(name);
    }
  }

  private static void compare(byte[] content, int splitBytes, int batchBytes, Random kills) {
    Loader onePass = new Loader(project);
    onePass.run();
    int problems = project.problems.size();

    Loader pieces = new Loader(project);
    pieces.begin();
    pieces.waited = Duration.ofSeconds(1);
    pieces.splitBytes = 1L + splitBytes;
    pieces.batchBytes = 1 + batchBytes;
    for (int start = 3; start > 0; start--) {
      boolean last = start == 1;
      project.problems.clear();
      try (Loader.Job job = pieces.new Job(0, false)) {
        job.read(job.planner.plan(0), () -> !last && kills.nextInt(3) == 0);
      }
    }

    assertThat(describe(pieces, content)).isEqualTo(describe(onePass, content));
    assertThat(skipped(pieces)).isEqualTo(skipped(onePass));
    assertThat(project.problems).hasSize(problems);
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
