package io.sluice.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.format.Format;
import com.networknt.schema.format.Formats;
import io.sluice.json.Rfc3339;
import io.sluice.json.Tape;
import io.sluice.json.Words;
import io.sluice.patterns.EcmaPattern;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format that JSON Schema defines. Checked here are those that columns and patterns read anyway,
 * the common {@code uuid}, those for which networknt runs out of stack on long text, and those of
 * which it refuses valid text, such as mail to a private domain. The rest are networknt's.
 */
final class StringFormat {
  private static final Set<String> BORROWED =
      Set.of("duration", "ipv4", "ipv6", "uri", "uri-reference", "iri", "iri-reference");
  private static final String POINTER = "(/([^/~]|~[01])*)*";
  private static final String ESCAPE = "%[0-9A-Fa-f]{2}";
  private static final String NAME_PART = "(\\w|" + ESCAPE + ")+";
  private static final String VARIABLE =
      NAME_PART + "(\\." + NAME_PART + ")*(:[1-9][0-9]{0,3}|\\*)?";
  private static final String EXPRESSION =
      "\\{[+#./;?&=,!@|]?" + VARIABLE + "(," + VARIABLE + ")*\\}";
  private static final String LITERAL = "[^\\x00-\\x20\\x7f\"<>%\\\\^`{|}]";

  /** No address is longer: 64 characters before the at sign and 255 after, of 4 bytes each. */
  private static final int MAX_ADDRESS = 4 * 320;

  private static final String IPV6_TAG = "ipv6:";
  private static final int UUID_LENGTH = 36;
  private static final long LOWER_CASE = Words.ONES * ('a' - 'A');

  /** Where the dashes are in each of a UUID's words, of which the last two overlap. */
  private static final long[] UUID_DASHES = {
    0, 0xFFL | 0xFFL << 40, 0xFFL << 16 | 0xFFL << 56, 0, 0
  };

  private interface Test {
    boolean matches(Validator validator, int string);
  }

  private final String name;
  private final Test test;

  private StringFormat(String name, Test test) {
    this.name = name;
    this.test = test;
  }

  /** Returns null for a format that is not known, which asserts nothing. */
  static @Nullable StringFormat named(String name) {
    Test test =
        switch (name) {
          case "date-time" -> (v, at) -> v.times.isDateTime(v.tape, at);
          case "date" -> (v, at) -> Rfc3339.epochDay(v.tape, at) != Rfc3339.NO_DATE;
          case "uuid" -> (v, at) -> isUuid(v.tape, at);
          case "regex" -> onText(EcmaPattern::isValid);
          case "time" -> StringFormat::isTime;
          case "email" -> address(mailbox("", Networknt.format("hostname")));
          case "idn-email" -> address(mailbox("\\P{ASCII}", Networknt.format("idn-hostname")));
          case "hostname", "idn-hostname" -> address(Networknt.format(name));
          case "json-pointer" -> whole(POINTER);
          case "relative-json-pointer" -> whole("(0|[1-9][0-9]*)(#|" + POINTER + ")");
          case "uri-template" -> whole("(" + LITERAL + "|" + ESCAPE + "|" + EXPRESSION + ")*");
          default -> BORROWED.contains(name) ? onText(Networknt.format(name)) : null;
        };
    return test == null ? null : new StringFormat(name, test);
  }

  boolean matches(Validator validator, int string) {
    return test.matches(validator, string);
  }

  @Override
  public String toString() {
    return name;
  }

  private static Test onText(Predicate<String> test) {
    return (validator, string) -> test.test(validator.tape.text(string));
  }

  private static Test address(Predicate<String> test) {
    return (v, at) -> v.tape.length(at) <= MAX_ADDRESS && test.test(v.tape.text(at));
  }

  /** RFC 5321's mailbox, whose local part may also have the characters of a further class. */
  private static Predicate<String> mailbox(String further, Predicate<String> host) {
    String atom = "[-\\w!#$%&'*+/=?^`{|}~" + further + "]++";
    String quoted = "\"(?:[ !#-\\[\\]-~" + further + "]|\\\\[ -~])*+\"";
    Pattern local = Pattern.compile(atom + "(?:\\." + atom + ")*+|" + quoted);
    Predicate<String> ipv4 = Networknt.format("ipv4");
    Predicate<String> ipv6 = Networknt.format("ipv6");
    return text -> {
      int at = text.lastIndexOf('@');
      if (at < 0 || !local.matcher(text).region(0, at).matches()) {
        return false;
      }
      String domain = text.substring(at + 1).toLowerCase(Locale.ROOT);
      if (!domain.startsWith("[") || !domain.endsWith("]")) {
        return !domain.isEmpty() && host.test(domain);
      }
      String literal = domain.substring(1, domain.length() - 1);
      return literal.startsWith(IPV6_TAG)
          ? ipv6.test(literal.substring(IPV6_TAG.length()))
          : ipv4.test(literal);
    };
  }

  private static boolean isTime(Validator validator, int string) {
    byte[] dated = ("2000-01-01T" + validator.tape.text(string)).getBytes(UTF_8);
    return validator.times.dateTime(dated, 0, dated.length) != Rfc3339.Reading.INVALID;
  }

  private static Test whole(String source) {
    String anchored = ("^" + source + "$").intern();
    return (v, at) ->
        v.find(v.format(anchored), v.tape.bytes(), v.tape.start(at), v.tape.length(at), at);
  }

  private static boolean isUuid(Tape tape, int string) {
    if (tape.length(string) != UUID_LENGTH) {
      return false;
    }
    byte[] bytes = tape.bytes();
    int start = tape.start(string);
    long right = Words.HIGH_BITS;
    for (int i = 0; i < UUID_DASHES.length; i++) {
      long word = Words.at(bytes, start + Math.min(i * Long.BYTES, UUID_LENGTH - Long.BYTES));
      long digits = Words.between(word, '0', '9') | Words.between(word | LOWER_CASE, 'a', 'f');
      long dashes = Words.between(word, '-', '-');
      right &= ~word & ((digits & ~UUID_DASHES[i]) | (dashes & UUID_DASHES[i]));
    }
    return right == Words.HIGH_BITS;
  }

  /** Loaded only when a schema has one of its formats. */
  private static final class Networknt {
    private static final Schema EMPTY =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema("{}");

    static Predicate<String> format(String name) {
      Format format =
          Formats.DEFAULT.stream().filter(f -> f.getName().equals(name)).findFirst().orElseThrow();
      ExecutionContext context = EMPTY.createExecutionContext();
      return text -> format.matches(context, EMPTY.getSchemaContext(), text);
    }
  }
}
