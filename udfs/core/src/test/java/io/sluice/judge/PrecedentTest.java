package io.sluice.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.json.Outline;
import io.sluice.json.Tape;
import io.sluice.json.TapeReader;
import io.sluice.settings.Limits;
import io.sluice.validation.Rule;
import io.sluice.validation.Validator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a judge has seen before never changes a verdict. */
class PrecedentTest {
  /** More than it takes to set a precedent. */
  private static final int REHEARSALS = 20;

  private static final String SHOP =
      """
      {'type':'object','required':['id'],'additionalProperties':false,
       'x-sluice':{'rules':[{'name':'some','check':'has(event.id)'}]},
       'properties':{
        'id':{'type':'%s'},
        'at':{'type':'string','format':'date-time'},
        'price':{'type':'number','multipleOf':0.25,'minimum':0},
        'paid':{'const':true},
        'note':{'type':['string','null'],'maxLength':2},
        'any':{},
        'stock':{'type':'object','additionalProperties':{'type':'integer'}},
        'lines':{'type':'array','items':{'type':'object','properties':{
          'qty':{'type':'integer'},'tags':{'type':'array','items':{'type':'string'}}}}}}}""";

  @Test
  void underRandomSchemas() {
    int conforming = 0;
    for (int seed = 0; seed < Integer.getInteger("sluice.schemas", 600); seed++) {
      RandomSchemas random = new RandomSchemas(new Random(seed * 104729L));
      String schema = random.schema(3);
      Court court = Court.of(schema);
      for (int i = 0; i < 6; i++) {
        String usual = random.value(3);
        if (court.brief(usual).startsWith("conforms")) {
          conforming++;
          List<String> others =
              IntStream.range(0, 10)
                  .mapToObj(n -> n % 4 == 1 ? random.value(3) : random.kin(usual))
                  .toList();
          compare(court, usual, others, schema);
        }
      }
    }
    assertThat(conforming).isGreaterThan(1000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1,'at':'2020-01-01T10:00:00Z','price':1.5,'paid':true,'note':null,'any':[1]}",
        "{'id':1,'stock':{'a':1,'b':2},'lines':[{'qty':1,'tags':[]},{'tags':['a'],'new':'b'}]}",
        "{'kind':'s','note':'a','old':1,'id':2,'lines':[]}"
      })
  void withOlderColumnsTransformsRulesAndAnEnvelope(String usual) {
    RandomSchemas random = new RandomSchemas(new Random(1));
    Court court =
        new Court()
            .identify("[{'subject':{'field':'/kind'},'version':'2'},{'subject':'s','version':'2'}]")
            .settings(
                """
                {'undeclared':'allow','transforms':[
                  {'drop':'/old'},{'set':'/copy','to':'event.note','type':'string'}]}""")
            .register("s", "1", SHOP.formatted("boolean"))
            .register("s", "2", SHOP.formatted("integer"));
    assertThat(court.brief(usual)).startsWith("conforms");
    for (int i = 0; i < 30; i++) {
      compare(court, usual, Stream.generate(() -> random.kin(usual)).limit(10).toList(), "");
    }
  }

  @Test
  void keysWithOneHashAreToldApart() {
    Court court = Court.with("'Aa':{'type':'integer'},'BB':{'type':'integer','minimum':5}");
    compare(court, "{'Aa':1}", List.of("{'BB':1}", "{'BB':7}"), "");
  }

  @Test
  void theSameValuesNestedOtherwiseAreToldApart() {
    Court court = Court.of("{'type':'array','items':{'type':'array','maxItems':1}}");
    compare(court, "[[[]],[]]", List.of("[[],[[]]]", "[[[],[]]]", "[[[[]]]]"), "");
  }

  @Test
  void pathsAreThoseOfTheEventAtHand() {
    Court court = Court.with("'l':{'type':'array','items':{'type':['integer','null']}}");
    for (String other : List.of("{}", "{'l':[null]}", "{'x':[1,2,3],'l':[null]}")) {
      compare(court, "{'l':[1,null]}", List.of(other, "{'l':[2,null]}"), "");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http://json-schema.org/draft-04/schema#,sidelined",
    "http://json-schema.org/draft-07/schema#,conforms"
  })
  void onlyChangesCountTowardsTheLimitOnARow(String dialect, String outcome) {
    Court court =
        Court.of(
            """
            {'$schema':'%s','type':'object',
             'additionalProperties':{'type':'array','items':{'type':'integer'}}}"""
                .formatted(dialect));
    String usual = "{'" + "k".repeat(9000) + "':[" + "1,".repeat(4000) + "1]}";
    String respelled = usual.replace("1", "1.0");
    assertThat(court.judge(respelled).get("outcome").asText()).isEqualTo(outcome);
    compare(court, usual, List.of(respelled), "");
  }

  @Test
  void largePrecedentsCannotTakeThePlacesOfSmallOnesWithoutBound() {
    Precedents precedents = new Precedents();
    for (String key : List.of("k", "k".repeat(1 << 20))) {
      Tape tape = TapeReader.trusted("{\"" + key + "\":1}");
      Precedent precedent =
          new Precedent(
              new Outline(tape, tape.size()),
              0,
              new Fitter.Findings(new Notes(), false, 0),
              new Notes(),
              new Validator(tape, Limits.DEFAULT).demands(Rule.compile("{}", Map.of()), 0, false),
              new Notes());
      for (int i = 0; i < 100 * REHEARSALS; i++) {
        if (precedents.wants(i / REHEARSALS, tape.size(), 0)) {
          precedents.put(i / REHEARSALS, precedent);
        }
      }
    }
    assertThat(IntStream.range(0, 100).mapToObj(precedents::find))
        .filteredOn(kept -> kept != null && kept.entries() > 100)
        .hasSizeBetween(1, 5);
  }

  @Test
  void aRowOfVeryManyNullsSetsNoPrecedent() {
    Precedents precedents = new Precedents();
    for (int i = 0; i < REHEARSALS; i++) {
      assertThat(precedents.wants(1, 4000, 8_000_000)).isFalse();
    }
  }

  private static void compare(Court court, String usual, List<String> others, String schema) {
    List<JsonNode> expected = others.stream().map(other -> court.afresh().judge(other)).toList();
    for (int i = 0; i < REHEARSALS; i++) {
      court.verdict(Court.FILE, Court.event(usual));
    }
    assertThat(others.stream().map(court::judge).toList())
        .as(() -> schema + " after " + usual + " on " + others)
        .isEqualTo(expected);
  }
}
