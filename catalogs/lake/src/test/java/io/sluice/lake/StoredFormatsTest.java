package io.sluice.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Failure;
import io.sluice.events.Reason;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Format 1, as every later version must read it. */
class StoredFormatsTest {
  private static final String TABLES =
      """
      "tables": [{"namespace": "events", "name": "a", "uuid": "u", "files": ["{}"]}]
      """;
  private static final String SPAN =
      """
      {"source": "f", "generation": 1, "from": 2, "to": 3, "checksum": 4, "note": "n"}
      """;
  private static final String DELIVERY =
      """
      [1, {%s, "spans": [%s],
        "counts": [{"source": "f", "key": {"subject": "a", "version": "1"}, "counts":
          {"conforms": 1, "cast": 2, "flagged": 3, "sidelined": 4, "skipped": 5, "unfilled": 6}}],
        "causes": [{"key": {"subject": null, "version": null, "reason": "MALFORMED", "path": null},
          "occurrences": {"count": 4, "message": "m"}}]}]
      """
          .formatted(TABLES, SPAN);
  private static final List<TableFiles> FILES =
      List.of(new TableFiles("events", "a", "u", List.of("{}")));
  private static final List<Span> SPANS = List.of(new Span("f", 1, 2, 3, 4, "n"));

  @Test
  void aDeliveryIsRead() throws IOException {
    Delivery delivery = Delivery.fromBytes(Delivery.fromBytes(gzip(DELIVERY)).toBytes());

    assertThat(delivery.tables()).isEqualTo(FILES);
    assertThat(delivery.spans()).isEqualTo(SPANS);
    assertThat(delivery.tally().counts())
        .containsEntry(new Tally.Key("a", "1"), new Tally.Counts(1, 2, 3, 4, 5, 6));
    assertThat(delivery.tally().causes())
        .containsEntry(
            new Tally.CauseKey(null, null, Reason.MALFORMED, null), new Tally.Occurrences(4, "m"));
  }

  @Test
  void anEntryIsRead() throws IOException {
    String entry =
        """
        [1, {"sequence": 7, "pipeline": "p", %s, "replaced": ["f"], "eventTables": ["a"],
          "base": "b", "recent": [%s], "obsolete": ["o"]}]
        """
            .formatted(TABLES, SPAN);

    assertThat(Stored.read(new ByteArrayInputStream(gzip(entry)), Entry.class, "it"))
        .isEqualTo(
            new Entry(7, "p", FILES, List.of("f"), List.of("a"), "b", SPANS, List.of("o"), null));
  }

  @Test
  void aNewerFormatIsRefused() {
    assertThatThrownBy(() -> Delivery.fromBytes(gzip("[2, {\"other\": true}]")))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("has format 2", "Upgrade Sluice");
  }

  @Test
  void damageIsNoticed() throws IOException {
    byte[] bytes = gzip(DELIVERY);
    byte[] cut = Arrays.copyOf(bytes, bytes.length - 3);
    bytes[bytes.length - 6] ^= 1;

    assertThatThrownBy(() -> Delivery.fromBytes(bytes)).hasMessageContaining("damaged");
    assertThatThrownBy(() -> Delivery.fromBytes(cut)).hasMessageContaining("damaged");
  }

  private static byte[] gzip(String json) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(json.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
