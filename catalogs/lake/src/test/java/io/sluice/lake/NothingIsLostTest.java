package io.sluice.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.columns.Column;
import io.sluice.columns.SystemColumns;
import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Sidelined;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import io.sluice.identify.Identify;
import io.sluice.judge.Conformer;
import io.sluice.rebuild.Rebuilder;
import io.sluice.revision.Built;
import io.sluice.revision.Revision;
import io.sluice.revision.RevisionBuilder;
import io.sluice.revision.Revisions;
import io.sluice.rows.RowBatch;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.Label;
import io.sluice.schema.Library;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Judges random events under evolving random schemas, commits them, reads the tables with Iceberg's
 * own reader, and rebuilds each event from its row or its sideline entry.
 */
class NothingIsLostTest {
  private static final int VERSIONS = 3;
  private static final int EVENTS = 150;

  /** Where events hold their payload and name their version. */
  private enum Form {
    BARE("", "{'subject':'s','version':'latest'}"),
    NAMED_WITHIN("", "{'subject':'s','version':{'field':'/meta/v'}}"),
    WRAPPED("/body/data", "{'subject':'s','version':{'field':'/meta/v'},'payload':'/body/data'}");

    final String payload;
    final String identify;

    Form(String payload, String identify) {
      this.payload = payload;
      this.identify = identify.replace('\'', '"');
    }
  }

  /** The kinds of rows that were rebuilt, over all seeds. */
  private static final Set<Object> MET = new HashSet<>();

  @TempDir Path folder;
  private final List<Revision> log = new ArrayList<>();
  private final List<String> sent = new ArrayList<>();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("sluice.seeds", 24));
  }

  @AfterAll
  static void theEventsReachedEveryWayOfKeepingAValue() {
    assertThat(MET)
        .contains("_extra", "_envelope", "_nulls", "_violations", "older sibling", "unknown schema")
        .contains("cast", "placeholder", "null", "uncastable", "precision", "unrepresentable");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachEventIsRebuiltFromTheLake(int seed) {
    Random random = new Random(seed * 7919L);
    RandomEvents generator = new RandomEvents(random);
    Form form = Form.values()[seed % Form.values().length];
    Revisions revisions = new Revisions();
    Identify identify = Identify.parse(Documents.parse(form.identify));
    Conformer conformer = new Conformer(List.of(identify), Limits.DEFAULT, revisions, () -> {});
    List<JsonNode> schemas = new ArrayList<>();

    try (Lake lake = Lake.open(folder.toString(), Map.of())) {
      for (int latest = 0; latest < VERSIONS; latest++) {
        schemas.add(
            latest == 0 ? generator.schema(0) : generator.evolve(schemas.get(latest - 1), 0));
        revisions.apply(register(schemas.get(latest), seed % 4 != 0));
        List<String> events = new ArrayList<>();
        for (int i = 0; i < EVENTS; i++) {
          int version = form == Form.BARE ? latest : random.nextInt(latest + 1);
          JsonNode payload = generator.value(schemas.get(version), i % 4 * 0.1);
          events.add(event(form, payload, i % 30 == 0 ? 9 : version + 1, random));
        }
        load(lake, conformer, events);
      }

      List<Long> found = new ArrayList<>();
      for (Record entry : Rows.of(lake, "sluice.sidelined")) {
        assertThat(UTF_8.decode((ByteBuffer) entry.getField("payload")).toString())
            .isEqualTo(sentAt(entry));
        found.add((Long) entry.getField("_offset"));
      }
      if (lake.catalog().tableExists(TableIdentifier.parse("events.s"))) {
        for (Record row : Rows.of(lake, "events.s")) {
          assertRebuilt(row, form);
          found.add((Long) row.getField("_offset"));
        }
      }
      assertThat(found).hasSameSizeAs(sent).doesNotHaveDuplicates();
      assertThat(Loads.logged(lake, "read")).isEqualTo(sent.size());
    }
  }

  private void assertRebuilt(Record row, Form form) {
    List<Column> columns =
        row.getField("_schema_revision") == null
            ? List.of()
            : log.get(Integer.parseInt((String) row.getField("schema_version")) - 1).columns();
    List<Object> values = Rows.values(row, SystemColumns.after(columns));
    noteKinds(SystemColumns.after(columns), values);
    String rebuilt = new Rebuilder(columns).event(values, form.payload);
    assertThat(
            Documents.parse(rebuilt)
                .equals(NothingIsLostTest::compare, Documents.parse(sentAt(row))))
        .as("sent %s%nrebuilt %s%nfrom %s", sentAt(row), rebuilt, values)
        .isTrue();
  }

  private static void noteKinds(List<Column> columns, List<Object> values) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (values.get(i) instanceof List<?> changes && column.equals(SystemColumns.CHANGES)) {
        changes.forEach(change -> MET.add(((List<?>) change).get(2)));
      } else if (values.get(i) != null) {
        MET.add(column.older() ? "older sibling" : column.name());
      } else if (column.equals(SystemColumns.REVISION)) {
        MET.add("unknown schema");
      }
    }
  }

  private String sentAt(Record row) {
    return sent.get(Math.toIntExact((Long) row.getField("_offset")));
  }

  /** Zero for scalars that differ at most in how a number or a time is spelled. */
  private static int compare(JsonNode a, JsonNode b) {
    if (a.isNumber() && b.isNumber()) {
      return a.decimalValue().compareTo(b.decimalValue());
    }
    try {
      return a.equals(b)
              || OffsetDateTime.parse(a.asText()).isEqual(OffsetDateTime.parse(b.asText()))
          ? 0
          : 1;
    } catch (DateTimeParseException e) {
      return 1;
    }
  }

  private static String event(Form form, JsonNode payload, int version, Random random) {
    if (form == Form.BARE || (form == Form.NAMED_WITHIN && !payload.isObject())) {
      return payload.toString();
    }
    ObjectNode event =
        form == Form.WRAPPED ? JsonNodeFactory.instance.objectNode() : payload.deepCopy();
    ObjectNode meta = event.putObject("meta").put("v", version);
    if (random.nextBoolean()) {
      meta.putNull("trace");
    }
    if (form == Form.WRAPPED) {
      ObjectNode body = event.putObject("body").set("data", payload);
      if (random.nextBoolean()) {
        body.putArray("tags").add(1);
      }
    }
    return event.toString();
  }

  private Revision register(JsonNode schema, boolean lenient) {
    int next = log.size() + 1;
    Label version = Label.of(Integer.toString(next));
    SchemaDocument document = new SchemaDocument(null, "s", version, schema, Dialect.DRAFT_2020_12);
    Library library = new Library();
    library.add(document);
    ObjectNode policies = JsonNodeFactory.instance.objectNode();
    if (lenient) {
      policies.put("on_uncastable", "flag").put("on_unknown_schema", "flag");
    }
    SubjectSettings settings = new SubjectSettings(policies, SubjectSettings.NONE.subject());
    Built built = RevisionBuilder.build(document, library, settings, log, Limits.DEFAULT);
    log.add(
        new Revision(
            next, next, "s", version, 1, "s", built.schema(), built.policies(), built.columns()));
    return log.get(next - 1);
  }

  private void load(Lake lake, Conformer conformer, List<String> texts) {
    Span span = Loads.span("f", sent.size(), sent.size() + texts.size());
    List<Event> events = new ArrayList<>();
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      events.add(Event.json(bytes, 0, bytes.length, sent.size(), 0));
      sent.add(text);
    }
    try (Writer writer = lake.writer("p", Loads.BUDGET)) {
      Conformer.Output output =
          new Conformer.Output() {
            @Override
            public void rows(RowBatch rows) {
              writer.write(rows);
            }

            @Override
            public void sidelined(Sidelined sidelined) {
              writer.write(sidelined, Loads.READER);
            }
          };
      Tally tally = conformer.conform(new EventBatch(Loads.origin("f"), span, events, 0), output);
      writer.cover(Loads.origin("f"), span, tally);
      lake.ledger("p").commit(writer.flush());
    }
  }
}
