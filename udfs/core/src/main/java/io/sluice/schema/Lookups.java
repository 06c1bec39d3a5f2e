package io.sluice.schema;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys under which references look for documents. Registries store them. */
final class Lookups {
  static final String SCHEME = "sluice:";

  private static final Pattern EXTENSION = Pattern.compile("\\.(json|yaml|yml)$");

  private Lookups() {}

  static String id(String id) {
    return "id:" + id;
  }

  /** One key for a file under any of its extensions. */
  static String file(String path) {
    return "path:" + stem(path);
  }

  /** With no version, the key of whichever is the latest. */
  static String version(String subject, @Nullable Label version) {
    return SCHEME + subject + (version == null ? "" : "@" + version.canonical());
  }

  static String stem(String path) {
    return EXTENSION.matcher(path).replaceFirst("");
  }
}
