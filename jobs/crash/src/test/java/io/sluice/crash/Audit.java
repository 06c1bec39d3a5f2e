package io.sluice.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.testing.Services;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * What pyiceberg finds in a lake, against the events that were sent.
 *
 * @param misplaced rows that are in the wrong table, or have the wrong value or flag
 * @param logged the events that {@code sluice.ingest_log} says were read
 */
record Audit(long lost, long duplicated, long misplaced, long logged) {
  static Audit flawless(long events) {
    return new Audit(0, 0, 0, events);
  }

  static Audit of(Path lake, Map<String, String> storage, long events)
      throws IOException, InterruptedException {
    ObjectMapper json = new ObjectMapper();
    Path errors = lake.resolveSibling("audit.log");
    Process python =
        new ProcessBuilder(
                Services.program("python"),
                "-",
                lake.toString(),
                json.writeValueAsString(storage),
                Long.toString(events))
            .redirectError(errors.toFile())
            .start();
    try (InputStream script = Audit.class.getResourceAsStream("audit.py");
        OutputStream in = python.getOutputStream()) {
      script.transferTo(in);
    }
    byte[] found = python.getInputStream().readAllBytes();
    int status = python.waitFor();
    assertThat(status).as(Files.readString(errors)).isZero();
    return json.readValue(found, Audit.class);
  }
}
