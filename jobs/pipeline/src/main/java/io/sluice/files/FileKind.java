package io.sluice.files;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's name says of its content.
 *
 * @param stem the name without what rotation added: {@code a.jsonl} for {@code a.jsonl.1.gz}
 */
record FileKind(Format format, boolean gzipped, String stem) {
  static final String EXTENSIONS = ".jsonl, .ndjson, .json, .csv or .tsv";

  private static final Pattern ENDING =
      Pattern.compile(
          "\\.(jsonl|ndjson|json|csv|tsv)(?:[._-][0-9][0-9._:TZ-]*)?(\\.gz)?\\z",
          Pattern.CASE_INSENSITIVE);

  enum Format {
    JSONL,
    JSON,
    CSV,
    TSV
  }

  /** Null if the name is not that of an event file. */
  static @Nullable FileKind of(String name) {
    Matcher ending = ENDING.matcher(name);
    if (!ending.find()) {
      return null;
    }
    String extension = ending.group(1).toUpperCase(Locale.ROOT);
    return new FileKind(
        extension.equals("NDJSON") ? Format.JSONL : Format.valueOf(extension),
        ending.group(2) != null,
        name.substring(0, ending.end(1)));
  }

  static FileKind of(FileEntry file) {
    return Objects.requireNonNull(of(file.name()), file.name());
  }
}
