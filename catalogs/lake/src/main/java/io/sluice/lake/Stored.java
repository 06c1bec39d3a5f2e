package io.sluice.lake;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.errors.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The form of deliveries and of the ledger's files: a gzipped JSON array of the format's number and
 * the content. The names of the stored records' components are part of the format.
 */
final class Stored {
  static final int FORMAT = 1;

  private static final int BUFFER_BYTES = 16 << 10;
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private Stored() {}

  /** Writes and closes. */
  static void write(Object content, OutputStream out) throws IOException {
    try (out;
        JsonGenerator json = JSON.createGenerator(new GZIPOutputStream(out, BUFFER_BYTES))) {
      json.writeStartArray();
      json.writeNumber(FORMAT);
      JSON.writeValue(json, content);
      json.writeEndArray();
    }
  }

  /** Reads and closes. */
  static <T> T read(InputStream in, Class<T> type, String what) throws IOException {
    try (in;
        JsonParser json = JSON.createParser(new GZIPInputStream(in, BUFFER_BYTES))) {
      json.nextToken();
      requireKnown(json.nextIntValue(FORMAT), what);
      json.nextToken();
      T content = JSON.readValue(json, type);
      // Reading to the end checks gzip's checksum.
      if (json.nextToken() == null || json.nextToken() != null) {
        throw new IOException(what + " is damaged");
      }
      return content;
    }
  }

  static void requireKnown(long format, String what) {
    if (format > FORMAT) {
      throw new Failure(
          "%s has format %d, and this version of Sluice reads up to %d. Upgrade Sluice."
              .formatted(what, format, FORMAT));
    }
  }
}
