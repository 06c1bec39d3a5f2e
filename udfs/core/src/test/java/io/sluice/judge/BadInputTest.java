package io.sluice.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.settings.Limits;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  private final Court court = Court.of("{}");

  /** Characters stand for bytes. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "{",
        "{\"a\":1,}",
        "[1,]",
        "]",
        "{\"a\":1}{}",
        "1 2",
        "01",
        "+1",
        "1.",
        "-",
        "NaN",
        "truex",
        "\"a",
        "\"a\tb\"",
        "\"\\x\"",
        "{'a':1}",
        "{\"a\":1,\"\\u0061\":2}",
        "\"\\ud800\"",
        "\"\\udc00\\ud800\"",
        "{\"\\ud800\":1}",
        "{\"\\udc00x\":1}",
        "{\"\\ud800\\u0041\":1}",
        "\"caf\u00e9\"",
        "\"\u00c0\u0080\"",
        "\"\u00ed\u00a0\u0080\"",
        "{\"\u00f4\u0090\u0080\u0080\":1}",
        "{}\0",
        "// c\n1"
      })
  void isMalformedAndLeavesNoTrace(String bytes) {
    JsonNode verdict = court.judge(Court.FILE, Court.event(bytes.getBytes(ISO_8859_1)));
    assertThat(Court.brief(verdict)).isEqualTo("sidelined malformed");
    assertThat(verdict.get("message").asText()).doesNotContain("Feature", "Source", "Exception");
    assertThat(court.brief("[1]")).isEqualTo("conforms {'value':'[1]'}");
  }

  @Test
  void escapesAndMarksAreRead() {
    String event = "\ufeff {'\\ud83d\\ude00\\u0000':'\\ud83d\\ude00\\/é\\n','😀':'\\''}\r\n";
    assertThat(court.judge(event).at("/row/value").asText())
        .isEqualTo("{\"😀\\u0000\":\"😀/é\\n\",\"😀\":\"\\\"\"}");
  }

  @Test
  void duplicatesAreFoundInWideObjects() {
    String members =
        IntStream.range(0, 100).mapToObj(i -> "'k" + i + "':0").collect(Collectors.joining(","));
    assertThat(court.brief("{" + members + "}")).startsWith("conforms");
    assertThat(court.brief("{" + members + ",'k3':0}")).isEqualTo("sidelined malformed");
    assertThat(court.brief("{" + members + ",'k99':0}")).isEqualTo("sidelined malformed");
  }

  @Test
  void limitsHoldExactly() {
    assertThat(court.brief("[".repeat(256) + "]".repeat(256))).startsWith("conforms");
    assertThat(court.brief("[".repeat(257) + "]".repeat(257))).isEqualTo("sidelined over_limit");
    assertThat(court.brief("[".repeat(1_000_000))).isEqualTo("sidelined over_limit");
    assertThat(court.brief("[" + "1".repeat(999) + "]")).startsWith("conforms");
    assertThat(court.brief("[" + "1".repeat(1001) + "]")).isEqualTo("sidelined over_limit");
    assertThat(court.brief("'" + "x".repeat(16 << 20) + "'")).isEqualTo("sidelined over_limit");
  }

  @Test
  void aSmallEventCannotMakeAHugeRow() {
    String wide =
        IntStream.range(0, 500).mapToObj(i -> "'k" + i + "':{}").collect(Collectors.joining(","));
    Court nested =
        Court.with(
            "'l':{'items':{'properties':{"
                + wide
                + "}}},'m':{'type':'object','additionalProperties':{'items':{'type':'integer'}}}");
    assertThat(nested.brief("{'l':[" + "{},".repeat(100_000) + "{}]}"))
        .isEqualTo("sidelined over_limit");
    assertThat(nested.brief("{'m':{'" + "k".repeat(100_000) + "':[" + "'1',".repeat(9999) + "1]}}"))
        .isEqualTo("sidelined over_limit");
    assertThat(court.brief("[" + "0,".repeat(5_000_000) + "0]")).isEqualTo("sidelined over_limit");
  }

  @Test
  void aSlowPatternIsOverTheLimit() {
    Court slow =
        Court.with("'a':{'type':'string','pattern':'^(a+)+\\\\1b'}")
            .limits(new Limits(1 << 20, 256, 1000, Duration.ofMillis(20), 1 << 20, 1000));
    assertThat(slow.brief("{'a':'" + "a".repeat(200) + "'}")).isEqualTo("sidelined over_limit /a");
  }

  @Test
  void branchesThatDoubleAtEachLevelAreDecided() {
    Court doubling =
        Court.of(
            "{'anyOf':[{'type':'array','items':{'$ref':'#'},'minItems':2},"
                + "{'type':'array','items':{'$ref':'#'}}]}");
    assertThat(doubling.brief("[".repeat(200) + "]".repeat(200))).startsWith("conforms");
    assertThat(doubling.brief("[".repeat(200) + "1" + "]".repeat(200))).endsWith("!anyOf:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time",
        "duration",
        "email",
        "idn-email",
        "hostname",
        "idn-hostname",
        "ipv4",
        "ipv6",
        "uri",
        "uri-reference",
        "iri",
        "iri-reference",
        "uri-template",
        "json-pointer",
        "relative-json-pointer",
        "regex",
        "uuid"
      })
  void longTextGetsAVerdictInEveryFormat(String format) {
    Court formatted = Court.with("'a':{'type':'string','format':'" + format + "'}");
    for (String unit : new String[] {"a", "/a", "a.", "{a}", "1", "é", "%41", "(", "1:"}) {
      for (String end : new String[] {"", " ~{[", "@x.org"}) {
        assertThat(formatted.brief("{'a':'" + unit.repeat(100_000) + end + "'}"))
            .as(unit + end)
            .doesNotStartWith("sidelined");
      }
    }
  }
}
