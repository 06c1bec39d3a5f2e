package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import io.sluice.events.Sidelined;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.rows.RowBatch;
import io.sluice.settings.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdentifyTest {
  private static final String STRICT =
      "{'properties':{'a':{'type':'integer'}},'additionalProperties':false}";
  private static final String BY_FIELDS = "{'subject':{'field':'/k'},'version':{'field':'/v'}}";

  private static String named(JsonNode verdict) {
    return verdict.get("subject").asText() + "@" + verdict.get("version").asText();
  }

  @Test
  void labelsAreComparedAsNumbersAndKeepTheirRegisteredSpelling() {
    Court court =
        new Court().register("s", "1.1", STRICT).register("s", "1.10", STRICT).identify(BY_FIELDS);
    assertThat(named(court.judge("{'k':'s','v':1.10}"))).isEqualTo("s@1.10");
    assertThat(named(court.judge("{'v':'v1-1-0','k':'s'}"))).isEqualTo("s@1.1");
    assertThat(court.brief("{'k':'s','v':2}")).isEqualTo("sidelined unknown_schema");
    assertThat(court.brief("{'k':'s','v':'latest'}")).isEqualTo("sidelined unknown_schema");
    assertThat(court.brief("{'k':'S','v':1.1}")).isEqualTo("sidelined unknown_schema");
    assertThat(court.brief("{'k':'s','v':null}")).isEqualTo("sidelined unidentified");
    assertThat(court.brief("[]")).isEqualTo("sidelined unidentified");
  }

  @Test
  void identifyingFieldsThatTheSchemaLacksGoToTheEnvelope() {
    Court court =
        Court.of(STRICT).identify("{'subject':{'field':'/m/k'},'version':{'field':'/m/v'}}");
    assertThat(court.brief("{'m':{'k':'s','v':1},'a':1}"))
        .isEqualTo("conforms {'a':1} envelope={'m':{'k':'s','v':1}}");
    assertThat(court.brief("{'m':{'k':'s','v':1,'x':0}}"))
        .isEqualTo(
            "flagged {'a':null} !additionalProperties:/m extra={'m':{'x':0}}"
                + " envelope={'m':{'k':'s','v':1}}");
  }

  @Test
  void theFieldsAroundAPayloadGoToTheEnvelope() {
    Court court =
        Court.of(STRICT)
            .identify("{'field':'/id','pattern':'x:{subject}/{version}','payload':'/b/0'}");
    assertThat(court.brief("{'id':'x:s/1','b':[{'a':'2'},7]}"))
        .isEqualTo("cast {'a':2} cast:/a='2' envelope={'id':'x:s/1','b':[null,7]}");
    assertThat(court.brief("{'id':'x:s/1'}")).isEqualTo("sidelined unidentified");
    assertThat(court.brief("{'id':'y:s/1','b':[{}]}")).isEqualTo("sidelined unidentified");
  }

  @Test
  void theFirstWayThatNamesARegisteredVersionWins() {
    Court court =
        Court.of(STRICT, STRICT).identify("[" + BY_FIELDS + ",{'subject':'s','version':1}]");
    assertThat(named(court.judge("{'k':'s','v':2}"))).isEqualTo("s@2");
    assertThat(named(court.judge("{'k':'s','v':3}"))).isEqualTo("s@1");
  }

  @Test
  void headersTopicsAndPathsName() {
    Court court =
        new Court()
            .register("push/made", "3", "{}")
            .identify(
                "[{'subject':'{header:X-Kind}/{field:/do}','version':{'topic':'t.v{version}'}},"
                    + "{'path':'in/{subject}-{version}'}]");
    byte[] body = "{\"do\":\"made\"}".getBytes(UTF_8);
    List<Event.Header> headers = List.of(new Event.Header("X-Kind", "push".getBytes(UTF_8)));
    Event event = new Event(body, 0, body.length, 0, 0, headers, null, null);
    assertThat(named(court.judge(new Origin(0, "t", null, "t.v3", null), event)))
        .isEqualTo("push/made@3");
    assertThat(named(court.judge(new Origin(0, "t", null, "t.v4", null), event)))
        .isEqualTo("push/made@4");
    assertThat(named(court.judge(new Origin(0, "f", "in/push/made-3.json.gz", null, null), event)))
        .isEqualTo("push/made@3");
  }

  @Test
  void confluentsWireFormatNamesAnId() {
    Court court = Court.of(STRICT, STRICT).identify("'confluent'");
    assertThat(named(court.judge("\0\0\0\0\2{'a':1}"))).isEqualTo("s@2");
    assertThat(court.brief("\0\0\0\0\7{}")).isEqualTo("sidelined unknown_schema");
    assertThat(court.brief("{'a':1}")).isEqualTo("sidelined unidentified");
  }

  @Test
  void aHeaderPicksTheNewestVersionWithExactlyItsColumns() {
    String two = "{'properties':{'a':{},'B':{}}}";
    Court court = Court.of(STRICT, two, STRICT).identify("{'subject':'s','version':'by_header'}");
    assertThat(named(court.csv(',', List.of("A"), "1"))).isEqualTo("s@3");
    assertThat(named(court.csv(',', List.of("a\u00a0"), "1"))).isEqualTo("s@3");
    assertThat(named(court.csv(',', List.of("b", "a"), "1", "2"))).isEqualTo("s@2");
    assertThat(Court.brief(court.csv(',', List.of("b"), "1")))
        .isEqualTo("sidelined unknown_schema");
    assertThat(
            new Headers(court.identify(), court.revisions).score("a.csv", List.of("b", "x", " A")))
        .isEqualTo(2);
  }

  @Test
  void policiesHoldEventsToOtherVersionsOrKeepThemWhole() {
    Court court =
        Court.of(STRICT, "{'x-sluice':{'judge_as':{'1':'2'},'on_unknown_schema':'flag'}}")
            .identify(BY_FIELDS);
    assertThat(named(court.judge("{'k':'s','v':1}"))).isEqualTo("s@2");
    assertThat(court.brief("{'k':'s','v':9,'z':1}"))
        .isEqualTo("flagged {'a':null,'value':null} !unknown_schema: extra={'k':'s','v':9,'z':1}");
    assertThat(court.brief("{'k':'s','v':'nine'}")).isEqualTo("sidelined unknown_schema");
  }

  @Test
  void aMissCatchesUpOnceABatch() {
    Court court = Court.of(STRICT).identify(BY_FIELDS);
    List<String> seen = new ArrayList<>();
    Runnable catchUp =
        () -> {
          seen.add("catch up");
          court.register("s", "2", STRICT);
        };
    List<Event> events =
        Stream.of(1, 2, 3, 4, 2).map(v -> Court.event("{'k':'s','v':" + v + "}")).toList();
    Tally tally =
        new Conformer(List.of(court.identify()), Limits.DEFAULT, court.revisions, catchUp)
            .conform(
                new EventBatch(Court.FILE, new Span("f", 0, 0, 9, 0, ""), events, 2),
                new Conformer.Output() {
                  @Override
                  public void rows(RowBatch rows) {
                    seen.add(rows.rows() + " rows");
                  }

                  @Override
                  public void sidelined(Sidelined sidelined) {
                    seen.add("sidelined " + sidelined.cause().version());
                  }
                });
    assertThat(seen).containsExactly("catch up", "sidelined 3", "sidelined 4", "1 rows", "2 rows");
    assertThat(tally.total()).isEqualTo(new Tally.Counts(3, 0, 0, 2, 2, 0));
  }
}
