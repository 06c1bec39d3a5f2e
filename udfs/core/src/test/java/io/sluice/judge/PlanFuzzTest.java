package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** Any bytes get a verdict, and only JSON gets a row. The first byte picks the schema. */
class PlanFuzzTest {
  private static final String EVERY_COLUMN =
      """
      {'properties':{
        'a':{'type':'integer'},'b':{'type':'number'},'c':{'type':'number','multipleOf':0.01},
        'ab':{'type':'string','format':'date-time'},'d':{'type':'string','format':'date'},
        'e':{'type':'boolean'},'f':{},'l':{'items':{'properties':{'a':{'$ref':'#'},'b':{'type':'string'}}}},
        'm':{'type':'object','additionalProperties':{'type':'array','items':{'type':'integer'}}}},
       'x-sluice':{'on_uncastable':'flag','on_unknown_schema':'flag'}}\
      """;
  private static final String IDENTIFY =
      "[{'subject':{'field':'/k/s'},'version':{'field':'/k/v'},'payload':'/p'},"
          + "{'subject':'s','version':{'field':'/v/n'}},'confluent',"
          + "{'subject':'s','version':'latest'}]";
  private static final ObjectMapper JACKSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  private static final Court[] COURTS = new Court[256];

  static Stream<byte[]> seeds() {
    RandomSchemas random = new RandomSchemas(new Random(1));
    String full =
        "\0{'a':'1,234,567','b':1e3,'c':'2.5','ab':'2020-01-01 10:00+0100','d':'11 Apr 2019','e':'y',"
            + "'l':'[{\\'b\\':1,\\'x\\':null}]','m':{'k':[null,'-']},'v':{'n':1}}";
    return Stream.concat(
            Stream.of(full, "\0{'k':{'s':'s','v':2},'p':{'a':'\\u00e9'}}"),
            IntStream.range(0, 128).mapToObj(i -> (char) i + random.value(3)))
        .map(text -> text.replace('\'', '"').getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  @Timeout(120)
  void judgesAnyBytes(byte[] input) throws IOException {
    if (input == null || input.length < 2) {
      return;
    }
    byte[] event = Arrays.copyOfRange(input, 1, input.length);
    Court court = court(input[0] & 0xFF);
    Verdict verdict = court.verdict(Court.FILE, Court.event(event));
    assertThat(verdict.tally().total().read()).isEqualTo(1);
    JACKSON.readTree(verdict.toString());
    if (!verdict.outcome().equals("sidelined") && event[0] != 0) {
      JACKSON.readTree(new String(event, UTF_8).replaceFirst("^\ufeff", ""));
    }
    String[] cells = new String(event, UTF_8).split(";", -1);
    court.csv(';', List.of("A", "b", "c", "ab", "l", "f"), cells);
  }

  /** Each has two versions, so that older columns are filled too. */
  private static Court court(int number) {
    if (COURTS[number] == null) {
      RandomSchemas random = new RandomSchemas(new Random(number * 7919L));
      String first = number % 4 == 1 ? EVERY_COLUMN : random.schema(3);
      String second = number % 4 == 0 ? EVERY_COLUMN : random.schema(3);
      COURTS[number] = Court.of(first, second).identify(IDENTIFY);
    }
    return COURTS[number];
  }
}
