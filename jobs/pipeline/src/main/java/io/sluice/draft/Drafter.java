package io.sluice.draft;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.draft.Naming.Name;
import io.sluice.errors.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads samples twice: to find how their events are named, and then what shape each name has. */
final class Drafter {
  /** A folder of files with more names than this holds one subject, in files named by chance. */
  private static final int MAX_FILE_SUBJECTS = 50;

  private static final Pattern DATES_AND_EXTENSION =
      Pattern.compile(
          "(?i)([-_. (]+(\\d[\\dTZ]*|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
              + "|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\)?){0,8}\\.\\w+(\\.gz)?$"
              + "|^(\\d[\\dTZ]*[-_. ]+){1,8}(?!\\w+(\\.gz)?$)");

  private static final List<String> OWN_FOLDERS = List.of("schemas", "lake");

  private final Path pipelineFile;
  private final Path folder;
  private final Samples samples;
  private final TextReader reader = new TextReader();
  private final Shape.Budget budget = new Shape.Budget();
  private final Map<Path, Survey> surveys = new TreeMap<>();
  private final Map<Name, Shape> shapes =
      new TreeMap<>(Comparator.comparing(Name::subject).thenComparing(Name::version));
  private final List<PipelineText.Entry> sources = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  Drafter(Path pipelineFile, Samples samples) {
    this.pipelineFile = pipelineFile;
    this.folder = Draft.folderOf(pipelineFile);
    this.samples = samples;
  }

  Draft draft() {
    Set<Path> roots = new TreeSet<>();
    for (Path sample : samples.paths) {
      if (!Files.exists(sample)) {
        throw new Refusal(
            sample
                + ": no such sample. To choose where the pipeline goes, use -c FOLDER/sluice.yaml");
      }
      roots.add(sample.toAbsolutePath().normalize());
    }
    for (Path root : roots) {
      if (roots.stream().noneMatch(other -> root.startsWith(other) && !root.equals(other))) {
        plan(root, survey(root));
      }
    }
    notes.addAll(0, samples.notes());
    if (shapes.isEmpty()) {
      throw new Refusal(
          "the samples hold no event to draft a schema from"
              + notes.stream().limit(1).map(note -> ": " + note).collect(Collectors.joining()));
    }
    Map<Path, String> files = new LinkedHashMap<>();
    shapes.forEach(
        (name, shape) ->
            files.put(
                pipelineFile.resolveSibling(
                    "schemas/" + name.subject() + "/" + name.version() + ".json"),
                text(schema(shape))));
    files.put(pipelineFile, PipelineText.of(folder, sources));
    return new Draft(files, notes);
  }

  /** Gives the files that have events, but for those in the pipeline's own folders. */
  private List<Path> survey(Path root) {
    samples.read(
        root,
        folder,
        (file, event, csv) ->
            surveys.computeIfAbsent(file, any -> new Survey()).add(event, csv != null));
    return surveys.keySet().stream()
        .filter(file -> file.startsWith(root))
        .filter(file -> OWN_FOLDERS.stream().map(folder::resolve).noneMatch(file::startsWith))
        .toList();
  }

  /**
   * Makes one source of a folder whose files are alike, and else plans each thing within it. A
   * folder above the pipeline's is never a source, as it also holds the schemas.
   */
  private void plan(Path root, List<Path> files) {
    if (files.isEmpty()) {
      notes.add(location(root) + " has no readable event");
      return;
    }
    Survey survey = new Survey();
    files.forEach(file -> survey.add(Objects.requireNonNull(surveys.get(file))));
    Naming naming = survey.naming();
    List<String> subjects = files.stream().map(Drafter::subjectOf).distinct().toList();
    boolean mixed = naming == null && subjects.size() > 1 && subjects.size() <= MAX_FILE_SUBJECTS;
    if (mixed || (folder.startsWith(root) && !folder.equals(root))) {
      files.stream()
          .collect(
              Collectors.groupingBy(
                  file -> root.resolve(root.relativize(file).getName(0)),
                  TreeMap::new,
                  Collectors.toList()))
          .forEach(this::plan);
      return;
    }
    if (naming == null) {
      naming = survey.naming(subjects.size() == 1 ? subjects.get(0) : subject(root, ""));
      survey.nearMiss().ifPresent(note -> notes.add(location(root) + ": " + note));
    }
    add(root, files, naming, survey.payload(naming));
  }

  private void add(Path root, List<Path> files, Naming naming, String payload) {
    for (Path file : files) {
      samples.read(
          file,
          folder,
          (same, event, csv) -> {
            Shape shape = shapes.computeIfAbsent(naming.name(event), name -> new Shape(budget));
            naming.strip(event);
            if (csv == null) {
              shape.add(event.at(payload), reader);
            } else {
              shape.addRecord(event, csv.delimiter() == ';', reader);
            }
          });
    }
    sources.add(
        new PipelineText.Entry(
            location(root),
            samples.encoding,
            naming.yaml() + (payload.isEmpty() ? "" : ", payload: " + payload)));
  }

  /** Relative to the pipeline, unless it is far from it. */
  private String location(Path root) {
    String relative = root.equals(folder) ? "." : folder.relativize(root).toString();
    String path = relative.startsWith("../..") ? root.toString() : relative;
    return Files.isDirectory(root) ? path + "/" : path;
  }

  /** A file's name less its dates and numbers or, if that leaves nothing, its folder's name. */
  private static String subjectOf(Path file) {
    String stem = DATES_AND_EXTENSION.matcher(String.valueOf(file.getFileName())).replaceAll("");
    return subject(Draft.folderOf(file), stem);
  }

  private static String subject(Path folder, String stem) {
    return Stream.of(stem, Objects.toString(folder.getFileName(), ""))
        .map(name -> name.replaceAll("[^\\p{L}\\p{N}]+", "_").replaceAll("^_|_$", ""))
        .filter(name -> Naming.SUBJECT.matcher(name).matches() && name.matches(".*\\p{L}.*"))
        .findFirst()
        .orElse("events");
  }

  static ObjectNode schema(Shape shape) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("$schema", "https://json-schema.org/draft/2020-12/schema")
        .put("description", "Drafted from " + shape.seen() + " of the sample events.")
        .setAll(shape.schema());
  }

  static String text(JsonNode schema) {
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"));
    try {
      return new ObjectMapper().writer(layout).writeValueAsString(schema) + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
