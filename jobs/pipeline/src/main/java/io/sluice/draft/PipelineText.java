package io.sluice.draft;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Writes a pipeline file for a person to read and edit. */
final class PipelineText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i)null$)[\\p{L}\\p{N}/][\\p{L}\\p{N}_./-]*");
  private static final int MAX_NAME = 60;

  private PipelineText() {}

  /** One source, with the keys of its {@code identify} as YAML. */
  record Entry(String files, Charset encoding, String identify) {}

  /** The pipeline is named after its folder. */
  static String of(Path folder, List<Entry> sources) {
    String name = Objects.toString(folder.getFileName(), "").replaceAll("[^\\p{L}\\p{N}_.-]+", "-");
    StringBuilder text = new StringBuilder();
    text.append("# What has been loaded is remembered under this name, so keep it.\n")
        .append("name: ")
        .append(scalar(name.isEmpty() || name.length() > MAX_NAME ? "events" : name))
        .append("\nschemas:\n  path: schemas # a file for each version: SUBJECT/VERSION.json\n")
        .append("sources:\n");
    for (Entry source : sources) {
      text.append("  - files: ")
          .append(scalar(source.files()))
          .append("\n    identify: {")
          .append(source.identify())
          .append("}\n");
      if (!source.encoding().equals(StandardCharsets.UTF_8)) {
        text.append("    encoding: ").append(source.encoding().name()).append('\n');
      }
    }
    return text
        + """
        # fail_if: {sidelined: 1%}           # past this, a run commits and then exits 3
        # defaults: {on_violation: sideline} # let only consistent rows into the tables
        """;
  }

  /** YAML that is read back as exactly this text. */
  static String scalar(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : TextNode.valueOf(text.replaceAll("\\$\\{[A-Za-z_]\\w*(:-[^{}]*)?}", "\\$$0")).toString();
  }
}
