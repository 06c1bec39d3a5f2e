package io.sluice.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.sluice.events.Rejection;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reader has seen before never changes what it makes of an event. */
class TapeReaderTest {
  private static final String LETTERS = "{}[],:\"\\ \t0019.-+eEtfnaulsr";
  private static final JsonMapper STRICT =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":1,\"b\":\"x\",\"c\":true,\"d\":null,\"e\":false,\"f\":-0.5,\"g\":12345678901234567}",
        "{\"a\": 10, \"long key of words\": \"é\\n\", \"l\": [{\"a\": 0}, {\"a\": 1e3, \"b\": \"\"}]}",
        "[1,\"a\\\"\\\\\",[],[true,null,-2.5],{},{\"a\":[{\"a\":\"\\u00e9\"},0]}] ",
        "{\n  \"\\u0061\": 1,\n  \"o\": {\"a\":\"1\",\"b\":2.25},\n  \"b\": 7\n}"
      })
  void aReaderThatKnowsTheKeysAgreesWithANewOneAndWithJackson(String usual) {
    Random random = new Random(usual.hashCode());
    Tape tape = new Tape();
    TapeReader practised = new TapeReader(tape, Limits.DEFAULT);
    for (int round = 0; round < 4000; round++) {
      for (int i = 0; i < 3; i++) {
        outcome(tape, practised, usual);
      }
      String text = mutate(usual, random);
      Tape other = new Tape();
      String expected = outcome(other, new TapeReader(other, Limits.DEFAULT), text);
      assertThat(outcome(tape, practised, text)).as(text).isEqualTo(expected);
      assertThat(!expected.startsWith("rejected")).as(text).isEqualTo(isJson(text));
    }
  }

  @Test
  void escapesStandForTheirCharacters() {
    Random random = new Random(2);
    int[] bounds = {0x20, 0x80, 0x800, 0xD800};
    for (int i = 0; i < 5000; i++) {
      StringBuilder meant = new StringBuilder();
      StringBuilder written = new StringBuilder();
      for (int left = random.nextInt(30); left > 0; left--) {
        int point =
            random.nextInt(5) == 0
                ? random.nextInt(0xE000, Character.MAX_CODE_POINT + 1)
                : random.nextInt(bounds[random.nextInt(bounds.length)]);
        String letter = Character.toString(point);
        meant.append(letter);
        if (random.nextBoolean()) {
          letter.chars().forEach(unit -> written.append("\\u%04X".formatted(unit)));
        } else {
          JsonStringEncoder.getInstance().quoteAsString(letter, written);
        }
      }
      Tape tape = TapeReader.trusted("[\"" + written + "\",\"after\"]");
      assertThat(tape.text(1)).isEqualTo(meant.toString());
      assertThat(tape.text(2)).isEqualTo("after");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\ud83d", "\\ude00", "\\ud83dx", "\\ud83d\\n", "\\ude00\\ud83d"})
  void halfOfASurrogatePairIsRejected(String text) {
    Tape tape = new Tape();
    assertThat(outcome(tape, new TapeReader(tape, Limits.DEFAULT), "\"" + text + "\""))
        .isEqualTo("rejected: a string has half of a surrogate pair");
  }

  @Test
  void readingTheJsonInAStringLeavesTheString() {
    Tape tape = TapeReader.trusted("\"[\\\"a\\\\nb\\\"]\"");
    int array = new TapeReader(tape, Limits.DEFAULT).readString(0);
    assertThat(tape.text(tape.first(array))).isEqualTo("a\nb");
    assertThat(tape.text(0)).isEqualTo("[\"a\\nb\"]");
  }

  @Test
  void aByteThatIsNotUtf8IsFoundWhereverItIs() {
    for (int at = 1; at < 99; at++) {
      byte[] bytes = ("\"" + "a".repeat(98) + "\"").getBytes(UTF_8);
      bytes[at] = (byte) 0xE9;
      assertThatThrownBy(() -> new TapeReader(new Tape(), Limits.DEFAULT).read(bytes, 0, 100))
          .hasMessageStartingWith("byte " + at + " is not UTF-8");
    }
  }

  @Test
  void shortNumbersKeepTheirExactValue() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      BigDecimal value =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(28, 64), random.nextInt(9));
      Tape tape = new Tape();
      Numeral numeral = new Numeral(tape).at(tape.addScalar(Kind.NUMBER, value.toPlainString()));
      assertThat(numeral.toDecimal()).isEqualByComparingTo(value);
      assertThat(numeral.toDouble()).isEqualTo(Double.parseDouble(value.toPlainString()));
    }
  }

  private static String mutate(String text, Random random) {
    StringBuilder changed = new StringBuilder(text);
    for (int edits = random.nextInt(1, 3); edits > 0 && changed.length() > 1; edits--) {
      int at = random.nextInt(1, changed.length());
      char letter = LETTERS.charAt(random.nextInt(LETTERS.length()));
      switch (random.nextInt(7)) {
        case 0 -> changed.setLength(at);
        case 1, 2 -> changed.deleteCharAt(at);
        case 3, 4 -> changed.insert(at, letter);
        default -> changed.setCharAt(at, letter);
      }
    }
    return changed.toString();
  }

  private static boolean isJson(String text) {
    try {
      STRICT.readTree(text.getBytes(UTF_8));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static String outcome(Tape tape, TapeReader reader, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    tape.clear();
    try {
      return describe(tape, reader.read(bytes, 0, bytes.length));
    } catch (Rejection e) {
      return "rejected: " + e.getMessage();
    }
  }

  private static String describe(Tape tape, int node) {
    int kind = tape.kind(node);
    if (!Kind.isContainer(kind)) {
      return "%d %b %b <%s>"
          .formatted(
              kind, tape.has(node, Mark.INTEGER), tape.has(node, Mark.SHORT), tape.text(node));
    }
    StringBuilder text = new StringBuilder("(");
    for (int child = tape.first(node); child != Tape.NONE; child = tape.next(child)) {
      text.append(kind == Kind.OBJECT ? tape.name(child) : "").append('=');
      text.append(describe(tape, child));
    }
    return text + ")";
  }
}
