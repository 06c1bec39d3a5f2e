package io.sluice.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
          compare(court, usual, Stream.generate(() -> random.kin(usual)).limit(8).toList(), schema);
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
            .settings("{'undeclared':'allow','transforms':[{'drop':'/old'}]}")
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

  private static void compare(Court court, String usual, List<String> others, String schema) {
    List<String> expected = others.stream().map(court.afresh()::brief).toList();
    for (int i = 0; i < REHEARSALS; i++) {
      court.verdict(Court.FILE, Court.event(usual));
    }
    assertThat(others.stream().map(court::brief).toList())
        .as(() -> schema + " after " + usual + " on " + others)
        .isEqualTo(expected);
  }
}
