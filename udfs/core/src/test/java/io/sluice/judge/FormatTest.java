package io.sluice.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
  @Test
  void aUuidHasHexadecimalDigitsAndDashesInTheirPlaces() {
    Court court = Court.of("{'type':'string','format':'uuid'}");
    String usual = "123e4567-e89b-12d3-a456-426614174000";
    for (int at = 0; at < usual.length(); at++) {
      for (char letter : "-,./09:@AFG`afg\rM°".toCharArray()) {
        String text = usual.substring(0, at) + "\\u%04x".formatted((int) letter);
        boolean valid = usual.charAt(at) == '-' ? letter == '-' : HexFormat.isHexDigit(letter);
        assertThat(court.brief("'" + text + usual.substring(at + 1) + "'"))
            .startsWith(valid ? "conforms" : "flagged");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          date-time | 1998-12-31T15:59:60.1-08:00 | 1998-12-31T23:58:60Z
          date-time | 2020-01-01T00:00:00-00:00 | 2020-01-01T00:00:00.Z
          date-time | 0000-01-01T00:00:00+23:59 | 2020-01-01T00:00:00+24:00
          date | 2000-02-29 | 1900-02-29
          time | 08:30:06+02:00 | 08:30:06
          duration | P1Y2M3DT4H | PT1D
          email | a.b@example.org | a..b@example.org
          email | o+x@mail.corp.internal | a@b_c.org
          email | a@Example.test | é@example.org
          email | a@b.c | a@
          email | a@[IPv6:::1] | a@[10.0.0.256]
          email | a@[10.0.0.1] | .a@example.org
          email | \\"a@ b\\"@example.org | a b@example.org
          idn-email | é@Bücher.example | é@
          time | 23:59:60.123456789012Z | 22:59:60Z
          hostname | www.example.org | -a.example.org
          ipv4 | 10.0.0.1 | 10.0.0.256
          ipv6 | ::ffff:10.0.0.1 | 1::2::3
          uri | https://example.org/a?b=c#d | /relative
          uri-reference | ../a#b | a b
          iri | https://example.org/é | é
          uuid | 123E4567-e89b-12d3-a456-426614174000 | 123e4567-e89b-12d3-a456_426614174000
          regex | ^a{2}(?<n>b)$ | (a
          json-pointer | /a~1b//% # | /a~2
          relative-json-pointer | 10# | 01/a
          uri-template | https://x.org/{a.b:3}/é{?c,d*} | /{a
          """)
  void knownFormatsAreAsserted(String format, String valid, String invalid) {
    Court court = Court.of("{'type':['string','integer'],'format':'" + format + "'}");
    assertThat(court.brief("'" + valid + "'")).startsWith("conforms");
    assertThat(court.brief("'" + invalid + "'")).endsWith("!format:");
  }
}
