package io.sluice.revision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.regex.JoniRegularExpressionFactory;
import io.sluice.errors.Refusal;
import io.sluice.evolution.SchemaDiff;
import io.sluice.schema.Dialect;
import io.sluice.schema.Documents;
import io.sluice.schema.FlatSchema;
import io.sluice.schema.Label;
import io.sluice.schema.Library;
import io.sluice.schema.SchemaDocument;
import io.sluice.settings.Limits;
import io.sluice.settings.SubjectSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the builder to collections of real schemas, where they lie beside the checkout. */
class CorporaTest {
  private static final Path CORPORA =
      Path.of(System.getProperty("sluice.root"), "../shared/corpora");
  private static final Pattern VERSIONED = Pattern.compile("(.+?)[/.]([0-9]+([.-][0-9]+)*)\\.json");

  private static final int SAMPLE = 10;

  private final Library library = new Library();

  @BeforeEach
  void needsCorpora() {
    assumeTrue(Files.isDirectory(CORPORA));
  }

  @ParameterizedTest
  @CsvSource({"github,7", "iglu,4", "osdu,7", "wikimedia,7", "json-schema-suite,2020-12"})
  void everySchemaBuildsAndASampleBuildsTheSameAgain(String corpus, String dialect)
      throws IOException {
    List<SchemaDocument> documents = read(corpus, Dialect.named(dialect));
    Map<String, List<Revision>> logs = new HashMap<>();
    Map<String, Revision> byPath = new HashMap<>();
    for (SchemaDocument document : documents) {
      List<Revision> log = logs.computeIfAbsent(document.subject(), subject -> new ArrayList<>());
      Revision revision = build(document, log);
      log.add(revision);
      byPath.put(document.path(), revision);
    }

    assertThat(documents).isNotEmpty();
    for (int i = 0; i < documents.size(); i += SAMPLE) {
      SchemaDocument document = documents.get(i);
      Revision revision = byPath.get(document.path());
      assertThat(build(document, logs.get(document.subject()))).isEqualTo(revision);
      assertThat(RevisionCodec.decode(RevisionCodec.encode(revision))).isEqualTo(revision);
      assertThat(SchemaDiff.of(revision.schema(), revision.schema() + " ").changes())
          .as(document.path())
          .isEmpty();
    }
  }

  @Test
  void anotherValidatorGivesTheTestSuitesVerdictsOnFlatSchemas() throws IOException {
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder()
            .regularExpressionFactory(JoniRegularExpressionFactory.getInstance())
            .build();
    SchemaRegistry validators =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, builder -> builder.schemaRegistryConfig(config));
    Map<String, Schema> bySubject = new HashMap<>();
    for (SchemaDocument document : read("json-schema-suite", Dialect.DRAFT_2020_12)) {
      JsonNode flat = FlatSchema.of(document, library, Limits.DEFAULT).root();
      bySubject.put(document.subject(), validators.getSchema(flat));
    }
    List<String> events = Files.readAllLines(CORPORA.resolve("json-schema-suite/events.jsonl"));
    List<String> labels = Files.readAllLines(CORPORA.resolve("json-schema-suite/labels.txt"));

    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      JsonNode event = Documents.parse(events.get(i));
      Schema schema = bySubject.get(event.get("subject").asText());
      if (schema.validate(event.get("data")).isEmpty() != labels.get(i).equals("valid")) {
        wrong.add(events.get(i) + " is " + labels.get(i) + " under " + schema.getSchemaNode());
      }
    }

    assertThat(events).isNotEmpty();
    assertThat(wrong).isEmpty();
  }

  private Revision build(SchemaDocument document, List<Revision> log) {
    try {
      Built built =
          RevisionBuilder.build(document, library, SubjectSettings.NONE, log, Limits.DEFAULT);
      return new Revision(
          1,
          1,
          document.subject(),
          document.version(),
          1,
          "t",
          built.schema(),
          built.policies(),
          built.columns());
    } catch (Refusal e) {
      throw e.within(document.path());
    }
  }

  private List<SchemaDocument> read(String corpus, Dialect dialect) throws IOException {
    Path folder = CORPORA.resolve(corpus).resolve("schemas");
    List<SchemaDocument> documents = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String path = folder.relativize(file).toString();
        Matcher name = VERSIONED.matcher(path);
        boolean versioned = name.matches();
        documents.add(
            new SchemaDocument(
                path,
                versioned ? name.group(1) : path,
                Label.of(versioned ? name.group(2) : "1"),
                Documents.parse(Files.readAllBytes(file), false, Limits.DEFAULT),
                dialect));
      }
    }
    documents.sort(Comparator.comparing(SchemaDocument::version));
    documents.forEach(library::add);
    return documents;
  }
}
