package io.sluice.identify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithUtf8Length;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.errors.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzes the identify setting, and holds its patterns to the JDK's regular expressions. */
class IdentifyFuzzTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern PIECE = Pattern.compile("\\{\\w+}|\\*+|[^{*]+");

  /** The JDK's backtracking takes cubic time, so it checks short texts only. */
  private static final int ORACLE_LENGTH = 60;

  static Stream<Arguments> seeds() {
    return Stream.of(
        arguments("iglu:{subject}/jsonschema/{version}", "iglu:com.acme/é😀/jsonschema/1-0-2"),
        arguments("*/{subject}-{version}*", "a/b-c-v1.2-rc"),
        arguments("*{version}*{subject}.", "1.".repeat(499) + "1"),
        arguments("[\"confluent\",{\"subject\":\"a\",\"version\":\"latest\"}]", ""),
        arguments(
            "{\"field\":\"/a~1\",\"pattern\":\"{subject}@{version}\",\"payload\":\"/d\"}", ""),
        arguments(
            "{\"subject\":\"{header:H}/{field:/a}{topic}\",\"version\":{\"header\":\"v\"}}", ""),
        arguments("{\"subject\":{\"template\":\"{path}\"},\"path\":\"*_{version}.csv\"}", ""));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  @Timeout(120)
  void aSettingIsReadOrRefused(
      @NotNull @WithUtf8Length(max = 300) String setting,
      @NotNull @WithUtf8Length(max = 1100) String candidate) {
    try {
      assertThat(Identify.parse(JSON.readTree(setting)).ways()).isNotEmpty();
    } catch (JsonProcessingException notJson) {
      checkPattern(setting, candidate);
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }

  private static void checkPattern(String text, String candidate) {
    NamePattern pattern;
    try {
      pattern = NamePattern.of(text);
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).contains(text);
      return;
    }
    NamePattern.Match match = pattern.match(candidate);
    if (candidate.length() <= ORACLE_LENGTH) {
      Matcher oracle = regexOf(text).matcher(candidate);
      assertThat(match)
          .isEqualTo(
              oracle.matches()
                  ? new NamePattern.Match(
                      pattern.hasSubject() ? oracle.group("subject") : null,
                      pattern.hasVersion() ? oracle.group("version") : null)
                  : null);
    }
  }

  private static Pattern regexOf(String text) {
    return Pattern.compile(
        PIECE
            .matcher(text)
            .results()
            .map(
                piece ->
                    switch (piece.group()) {
                      case "{subject}" -> "(?<subject>.+?)";
                      case "{version}" -> "(?<version>[vV]?\\d{1,20}(?:[.-]\\d{1,20}){0,15})";
                      default -> piece.group().startsWith("*") ? ".*?" : literal(piece.group());
                    })
            .collect(Collectors.joining()),
        Pattern.DOTALL);
  }

  private static String literal(String text) {
    return text.codePoints()
        .mapToObj(codePoint -> "\\x{" + Integer.toHexString(codePoint) + "}")
        .collect(Collectors.joining());
  }
}
