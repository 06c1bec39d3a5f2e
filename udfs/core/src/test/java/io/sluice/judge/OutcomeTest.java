package io.sluice.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'} | 7 | conforms {'a':7}
          {'type':'integer'} | 7.0 | conforms {'a':7}
          {'type':'integer'} | 1e3 | conforms {'a':1000}
          {'type':'integer'} | -9223372036854775808 | conforms {'a':-9223372036854775808}
          {'type':'integer'} | ' 42 ' | cast {'a':42} cast:/a=' 42 '
          {'type':'integer'} | 7.5 | sidelined uncastable /a
          {'type':'integer'} | true | sidelined uncastable /a
          {'type':'integer'} | [1] | sidelined uncastable /a
          {'type':'integer'} | 'n/a' | cast {'a':null} placeholder:/a='n/a'
          {'type':'integer'} | null | cast {'a':null} null:/a=null nulls=['/a']
          {'type':['integer','null']} | null | conforms {'a':null} nulls=['/a']
          {'type':['integer','null']} | '' | cast {'a':null} placeholder:/a=''
          {'type':'integer'} | 1e99999999999 | flagged {'a':null} unrepresentable:/a=1e99999999999 !unrepresentable:/a
          {'type':'integer'} | '9223372036854775808' | flagged {'a':null} cast:/a='9223372036854775808' unrepresentable:/a='9223372036854775808' !unrepresentable:/a
          {'type':'integer','minimum':5} | '4' | flagged {'a':4} cast:/a='4' !minimum:/a
          {'type':'integer','minimum':5} | 4.0 | flagged {'a':4} !minimum:/a
          {'type':'number'} | 0.30000000000000004 | conforms {'a':0.30000000000000004}
          {'type':'number'} | 9007199254740993 | cast {'a':9007199254740992} precision:/a=9007199254740993
          {'type':'number'} | 1e400 | flagged {'a':null} unrepresentable:/a=1e400 !unrepresentable:/a
          {'type':'number'} | 1e-400 | flagged {'a':null} unrepresentable:/a=1e-400 !unrepresentable:/a
          {'type':'number','multipleOf':0.01} | 1.500 | conforms {'a':1.50}
          {'type':'number','multipleOf':0.01} | 0e50 | conforms {'a':0.00}
          {'type':'number','multipleOf':0.01} | 1.005 | flagged {'a':null} unrepresentable:/a=1.005 !multipleOf:/a !unrepresentable:/a
          {'type':'number','multipleOf':0.01} | 1e36 | flagged {'a':null} unrepresentable:/a=1e36 !unrepresentable:/a
          {'type':'string'} | 1.10 | cast {'a':'1.10'} cast:/a=1.10
          {'type':'string'} | false | cast {'a':'false'} cast:/a=false
          {'type':'string'} | 'N/A' | conforms {'a':'N/A'}
          {'type':'string'} | {} | sidelined uncastable /a
          {'enum':['1','2']} | 2 | cast {'a':'2'} cast:/a=2
          {'type':'boolean'} | 'Y' | cast {'a':true} cast:/a='Y'
          {'type':'string','format':'date'} | '2024-02-29' | conforms {'a':'2024-02-29'}
          {'type':'string','format':'date'} | '2023-02-29' | sidelined uncastable /a
          {'type':'string','format':'date-time'} | '1969-12-31t23:59:59.5-00:30' | conforms {'a':'1970-01-01T00:29:59.500Z'}
          {'type':'string','format':'date-time'} | '2020-01-01T00:00:00.123456000Z' | conforms {'a':'2020-01-01T00:00:00.123456Z'}
          {'type':'string','format':'date-time'} | '2020-01-01T00:00:00.9999999Z' | cast {'a':'2020-01-01T00:00:00.999999Z'} precision:/a='2020-01-01T00:00:00.9999999Z'
          {'type':'string','format':'date-time'} | '2016-12-31T23:59:60Z' | flagged {'a':null} unrepresentable:/a='2016-12-31T23:59:60Z' !unrepresentable:/a
          {'type':['integer','string']} | null | flagged {'a':null} !type:/a nulls=['/a']
          {'type':['integer','boolean']} | '5' | flagged {'a':'\\'5\\''} !type:/a
          {'type':'object'} | { 'k' : [ 1.0 ] } | conforms {'a':'{\\'k\\':[1.0]}'}
          {'properties':{'b':{'type':'integer'}}} | 'text' | flagged {'a':null} unrepresentable:/a='text' !unrepresentable:/a
          {'type':'array','items':{'type':'integer'}} | '[1,2]' | cast {'a':[1,2]} cast:/a='[1,2]'
          {'type':'array','items':{'type':'integer'}} | '[1] x' | sidelined uncastable /a
          {'type':'array','items':{'type':'integer'}} | [1,'-',null] | flagged {'a':[1,null,null]} placeholder:/a/1='-' !type:/a/1 !type:/a/2 nulls=['/a/2']
          {'type':'object','additionalProperties':{'type':'integer'}} | {'x/y':'1'} | cast {'a':{'x/y':1}} cast:/a/x~1y='1'
          {'anyOf':[{'type':'null'},{'type':'integer'}]} | '5' | cast {'a':5} cast:/a='5'
          """)
  void oneField(String schema, String value, String expected) {
    assertThat(Court.with("'a':" + schema).brief("{'a':" + value + "}")).isEqualTo(expected);
  }

  @Test
  void draftFourTakesAnIntegerByItsSpelling() {
    Court court =
        Court.of(
            "{'$schema':'http://json-schema.org/draft-04/schema#',"
                + "'properties':{'a':{'type':'integer'}}}");
    assertThat(court.brief("{'a':3.0}")).isEqualTo("cast {'a':3} cast:/a=3.0");
  }

  @Test
  void aRequiredFieldWithNoValueIsAViolation() {
    Court court = Court.of("{'properties':{'a':{'type':'integer'}},'required':['a']}");
    assertThat(court.brief("{'a':'--'}"))
        .isEqualTo("flagged {'a':null} placeholder:/a='--' !required:/a");
  }

  @Test
  void onlyTheNearestBranchLaysBlame() {
    Court court =
        Court.of(
            """
            {'oneOf':[
              {'properties':{'k':{'const':'x'},'n':{'type':'integer'}},'required':['k']},
              {'properties':{'k':{'const':'y'},'m':{'type':'integer'}},'required':['k']}]}\
            """);
    assertThat(court.brief("{'k':'x','n':'1'}"))
        .isEqualTo("cast {'k':'x','n':1,'m':null} cast:/n='1'");
    assertThat(court.brief("{'k':'x','n':'1','m':'2'}"))
        .isEqualTo(
            "flagged {'k':'x','n':1,'m':null} cast:/n='1' unrepresentable:/m='2'"
                + " !unrepresentable:/m");
  }

  @Test
  void undeclaredFieldsNestAsTheEventDoes() {
    Court court =
        Court.with("'l':{'items':{'properties':{'a':{'type':'integer'}}}},'b':{'type':'integer'}");
    assertThat(court.brief("{'l':[{'a':1},{'a':2,'x':null},null],'y':{'z':1.50}}"))
        .isEqualTo(
            "conforms {'l':[{'a':1},{'a':2},null],'b':null}"
                + " extra={'l':[{},{'x':null},{}],'y':{'z':1.50}} nulls=['/l/2']");
  }

  @Test
  void policiesMoveEventsBetweenTheTableAndTheSideline() {
    String fields =
        "'properties':{'a':{'type':'integer','minimum':0}},'additionalProperties':false";
    assertThat(Court.of("{" + fields + "}").brief("{'b':1}"))
        .isEqualTo("flagged {'a':null} !additionalProperties:/b extra={'b':1}");
    assertThat(Court.of("{" + fields + ",'x-sluice':{'undeclared':'allow'}}").brief("{'b':1}"))
        .isEqualTo("conforms {'a':null} extra={'b':1}");
    assertThat(Court.of("{" + fields + ",'x-sluice':{'on_uncastable':'flag'}}").brief("{'a':'x'}"))
        .isEqualTo("flagged {'a':null} uncastable:/a='x' !type:/a");
    assertThat(
            Court.of("{" + fields + ",'x-sluice':{'on_violation':'sideline'}}").brief("{'a':-1}"))
        .isEqualTo("sidelined violation /a");
  }

  @Test
  void olderColumnsTakeWhatCastsExactly() {
    Court court =
        Court.of(
            "{'properties':{'a':{'type':'array','items':{'type':'integer'}}}}",
            "{'properties':{'a':{}}}");
    assertThat(court.brief("{'a':[1,'2']}"))
        .isEqualTo("conforms {'a':[1,2],'a__json':'[1,\\'2\\']'}");
    Verdict partly = court.verdict(Court.FILE, Court.event("{'a':[1,2.5]}"));
    assertThat(partly.toString()).contains("\"a\":null");
    assertThat(partly.tally().total().unfilled()).isEqualTo(1);
  }

  @Test
  void aRootThatIsNoStructFillsOneColumn() {
    assertThat(Court.of("{'type':'integer'}").brief("'5'")).isEqualTo("cast {'value':5} cast:='5'");
    assertThat(Court.of("{'type':'integer'}").brief("5 ")).isEqualTo("conforms {'value':5}");
    assertThat(Court.with("'a':{}").brief("[1]")).isEqualTo("sidelined uncastable");
    assertThat(Court.with("'a':{}").brief("null"))
        .isEqualTo("flagged {'a':null} !type: nulls=['']");
  }

  @Test
  void readingACellAsItsTypeIsNoChange() {
    Court court =
        Court.with(
            "'Id':{'type':'integer'},'pH':{'type':'number'},'s':{'type':'string'},"
                + "'j':{'type':'object'}");
    List<String> header = List.of("ID", "ph", "s", "j", "more");
    assertThat(Court.brief(court.csv(';', header, "1", "7,1", "", "{\"k\":1}", "")))
        .isEqualTo("conforms {'Id':1,'pH':7.1,'s':null,'j':'{\\'k\\':1}'}");
    assertThat(Court.brief(court.csv(';', header, "", "N/A", "007", "", "x")))
        .isEqualTo(
            "cast {'Id':null,'pH':null,'s':'007','j':null} placeholder:/pH='N/A'"
                + " extra={'more':'x'}");
    assertThat(Court.brief(court.csv(';', header, "1", "1.234")))
        .isEqualTo("sidelined uncastable /pH");
  }
}
