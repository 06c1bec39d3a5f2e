package io.sluice.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.InRange;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithUtf8Length;
import io.sluice.casts.CastProperties;
import io.sluice.errors.Refusal;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzes what reads the text of one value: casts and patterns. */
class TextFuzzTest {
  private static final long BUDGET = 20_000_000L;

  static Stream<Arguments> seeds() {
    RandomPatterns random = new RandomPatterns(2);
    return Stream.of(
            IntStream.range(0, 20).mapToObj(i -> arguments(-1, random.pattern(), random.text())),
            Stream.of("(?<q>.)\\k<q>\\1", "[\\cJ\\x41-\\uD83D\\uDE00]\\p{sc=Grek}")
                .map(source -> arguments(-1, source, "aaa")),
            Stream.of(
                arguments(0, "", "-1,234,567.50e3"),
                arguments(0, "", "Thu, 11 Apr 2019 10:00:60.5 PM -07:00"),
                arguments(0, "", "2026-W01-4T24:00Z"),
                arguments(1, "d.M.yyyy[ h:mm:ss.SSS a z]", "25.10.2026 2:30:00.100 AM CET"),
                arguments(2, "America/Sao_Paulo", "2018-11-04 00:30"),
                arguments(3, "", "-1700000000.25"),
                arguments(4, "fr-FR", "1er février 2019"),
                arguments(5, "€", "-1.234,5 €")))
        .flatMap(stream -> stream);
  }

  /** With a choice below 0, the setting is a pattern. */
  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  @Timeout(120)
  void noTextCrashesOrMisleads(
      @InRange(min = -5, max = 5) int choice,
      @NotNull @WithUtf8Length(max = 100) String setting,
      @NotNull @WithUtf8Length(max = 200) String text) {
    if (choice >= 0) {
      CastProperties.check(choice, setting, text);
      return;
    }
    try {
      checkPattern(setting, text.getBytes(UTF_8));
    } catch (Refusal | PatternTimeout stated) {
      assertThat(stated.getMessage()).isNotBlank();
    }
  }

  private static void checkPattern(String source, byte[] text) {
    boolean found = EcmaPattern.compile(source).find(text, 0, text.length, BUDGET);
    Engine joni = new Backtracker(new PatternParser(source, false).parse());

    assertThat(found).as("%s", source).isEqualTo(joni.find(text, 0, text.length, BUDGET));
  }
}
