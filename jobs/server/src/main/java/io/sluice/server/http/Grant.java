package io.sluice.server.http;

import java.util.List;

/** What a caller may do beside reading schemas, which a writer could do through $ref anyway. */
record Grant(List<String> writePrefixes, boolean operate) {
  static final Grant ALL = new Grant(List.of(), true);

  boolean writes(String subject) {
    return operate || writePrefixes.stream().anyMatch(subject::startsWith);
  }
}
