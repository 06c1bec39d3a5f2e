package io.sluice.pipeline;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** Makes the pipeline's paths absolute, so that they mean the same from any working directory. */
record Locations(Path base) {
  private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*");
  private static final String SQLITE = "jdbc:sqlite:";

  static Locations beside(Path file) {
    return new Locations(Objects.requireNonNull(file.toAbsolutePath().normalize().getParent()));
  }

  static boolean isUrl(String location) {
    return URL.matcher(location).matches();
  }

  /** As a shell would, reads a leading {@code ~/} as the user's home. */
  static String expandHome(String path) {
    return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
  }

  String resolve(String path) {
    return base.resolve(expandHome(path)).normalize().toString();
  }

  String path(Setting setting) {
    if (isUrl(setting.text())) {
      throw setting.refusal(setting.name() + " takes a local path, not a URL");
    }
    return resolve(setting, setting.text());
  }

  /** Any URL as it is, but with the file of a SQLite database made absolute. */
  String url(Setting setting) {
    String url = setting.text();
    if (!url.startsWith(SQLITE)) {
      return url;
    }
    String file = url.substring(SQLITE.length());
    if (file.isEmpty() || file.contains(":memory:")) {
      throw setting.refusal("a SQLite database must be a file, as in jdbc:sqlite:data.db");
    }
    return file.startsWith("file:") ? url : SQLITE + resolve(setting, file);
  }

  private String resolve(Setting setting, String path) {
    try {
      return resolve(path);
    } catch (InvalidPathException e) {
      throw setting.refusal(setting.name() + " is not a path: " + e.getReason());
    }
  }
}
