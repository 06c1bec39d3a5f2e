package io.sluice.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.errors.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EcmaPatternTest {
  private static final long AMPLE = 60_000_000_000L;
  private static final long BRIEF = 20_000_000L;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "matches.txt", delimiterString = " ; ", quoteCharacter = '`')
  void matchesAsEcmaScriptDoes(String source, String matching, String other) {
    EcmaPattern pattern = EcmaPattern.compile(source);

    assertThat(find(pattern, StringEscapeUtils.unescapeJava(matching), AMPLE)).isTrue();
    assertThat(find(pattern, StringEscapeUtils.unescapeJava(other), AMPLE)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ; ",
      textBlock =
          """
          (a ; not closed
          a) ; closes no group
          [a ; not closed
          [z-a] ; backwards
          *a ; nothing to repeat
          a++ ; nothing to repeat
          (?=a)* ; nothing to repeat
          a{3,2} ; minimum
          a{,2} ; {0,N}
          \\Aa\\z ; write ^
          \\a ; escape
          \\u{110000} ; escape
          a\\ ; backslash
          (?i)a ; flags
          (?P<n>a) ; <name>
          (?<n>a)(?<n>b) ; two groups
          (a)\\2 ; does not exist
          \\p{Nonsense} ; property
          """)
  void refusesBadSyntaxAndSaysWhy(String source, String reason) {
    assertThatThrownBy(() -> EcmaPattern.compile(source))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(source, reason);
    assertThat(EcmaPattern.isValid(source)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"^{.*}$", "[\\w-.]", "a]"})
  void aSlipCompilesButLacksTheRegexFormat(String source) {
    assertThat(EcmaPattern.compile(source)).hasToString(source);
    assertThat(EcmaPattern.isValid(source)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(?:(a)|b)*\\1", "(a|)+\\1", "(a)(?<=\\1)", "((a?){99999}){99999}"})
  void refusesWhatItCannotMatchExactly(String source) {
    assertThat(EcmaPattern.isValid(source)).isTrue();
    assertThatThrownBy(() -> EcmaPattern.compile(source)).isInstanceOf(Refusal.class);
  }

  @Test
  void refusesDeepNesting() {
    assertThatThrownBy(() -> EcmaPattern.compile("(".repeat(40_000) + ")".repeat(40_000)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("deep");
  }

  @Test
  void theAutomatonAgreesWithJoni() {
    RandomPatterns random = new RandomPatterns(1);
    int matches = 0;
    for (int i = 0; i < 3000; i++) {
      String source = random.pattern();
      Term term = new PatternParser(source, true).parse();
      EcmaPattern pattern = EcmaPattern.compile(source);
      Engine joni = new Backtracker(term);
      for (int j = 0; j < 20; j++) {
        String text = random.text();
        byte[] bytes = text.getBytes(UTF_8);
        boolean expected = joni.find(bytes, 0, bytes.length, AMPLE);
        assertThat(find(pattern, text, AMPLE)).as("%s on '%s'", source, text).isEqualTo(expected);
        matches += expected ? 1 : 0;
      }
    }
    assertThat(matches).isBetween(10_000, 50_000);
  }

  @ParameterizedTest
  @CsvSource({"'^(?:[A-Za-z0-9+/]{4})*$', true", "^(a+)+b, false", "^(?!.*b)(a|c)*$, true"})
  void matchesSixteenMebibytes(String source, boolean expected) {
    assertThat(find(EcmaPattern.compile(source), "a".repeat(16 << 20), AMPLE)).isEqualTo(expected);
  }

  @Test
  void aLargeCountIsExact() {
    EcmaPattern pattern = EcmaPattern.compile("^.{1,65535}$");

    assertThat(find(pattern, "é".repeat(65_535), AMPLE)).isTrue();
    assertThat(find(pattern, "é".repeat(65_536), AMPLE)).isFalse();
    assertThat(find(pattern, "a".repeat(16 << 20), AMPLE)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"^(a+)+\\1b, 100", "(a)a*\\1b, 200000"})
  void stopsARunawayBacktrack(String source, int length) {
    assertThatThrownBy(() -> find(EcmaPattern.compile(source), "a".repeat(length), BRIEF))
        .isInstanceOf(PatternTimeout.class)
        .hasMessageContaining("20 ms");
  }

  @Test
  void turnsAwayATextThatWouldOverfillTheBacktrackStack() {
    assertThatThrownBy(
            () -> find(EcmaPattern.compile("^(a)[ab]*\\1$"), "a".repeat(16 << 20), AMPLE))
        .isInstanceOf(PatternTimeout.class)
        .hasMessageContaining("bytes");
  }

  @Test
  void aPatternWithCountlessStatesTimesOutAndStaysUsable() {
    EcmaPattern pattern = EcmaPattern.compile("a[ab]{40}c");
    StringBuilder noise = new StringBuilder();
    new Random(1).ints(4 << 20, 'a', 'c').forEach(noise::appendCodePoint);
    String overflowsTheTable = noise.substring(0, 30_000);

    assertThatThrownBy(() -> find(pattern, noise.toString(), BRIEF))
        .isInstanceOf(PatternTimeout.class);
    assertThat(find(pattern, overflowsTheTable + "a" + "b".repeat(40) + "c", AMPLE)).isTrue();
    assertThat(find(pattern, overflowsTheTable + "b".repeat(41) + "c", AMPLE)).isFalse();
  }

  @Test
  void everyPatternOfTheCorporaCompiles() throws IOException {
    Path corpora = Path.of(System.getProperty("sluice.root"), "../shared/corpora");
    assumeTrue(Files.isDirectory(corpora));
    Set<String> sources = new HashSet<>();
    ObjectMapper mapper = new ObjectMapper();
    try (Stream<Path> files = Files.walk(corpora.toRealPath())) {
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).toList()) {
        collectPatterns(mapper.readTree(file.toFile()), sources);
      }
    }

    assertThat(sources).isNotEmpty().allSatisfy(EcmaPattern::compile);
  }

  private static void collectPatterns(JsonNode node, Set<String> sources) {
    if (node.path("pattern").isTextual()) {
      sources.add(node.get("pattern").asText());
    }
    node.path("patternProperties").fieldNames().forEachRemaining(sources::add);
    node.forEach(child -> collectPatterns(child, sources));
  }

  /** Matches amid other bytes, which must make no difference. */
  private static boolean find(EcmaPattern pattern, String text, long budget) {
    byte[] padded = ("a" + text + "a").getBytes(UTF_8);
    return pattern.find(padded, 1, padded.length - 2, budget);
  }
}
