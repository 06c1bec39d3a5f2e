package io.sluice.schema;

import com.networknt.schema.SchemaRegistry;
import io.sluice.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The standard metaschemas, which the validator's jar carries. */
final class Metaschemas {
  private static final Pattern STANDARD =
      Pattern.compile(
          "https?://json-schema\\.org(/draft-0[467]/schema|/draft/20(19-09|20-12)/(schema|meta/[a-z-]+))");
  private static final Map<String, DocumentIndex> LOADED = new ConcurrentHashMap<>();

  private Metaschemas() {}

  static @Nullable DocumentIndex withId(String id) {
    Matcher standard = STANDARD.matcher(id);
    return standard.matches() ? LOADED.computeIfAbsent(standard.group(1), Metaschemas::load) : null;
  }

  private static @Nullable DocumentIndex load(String resource) {
    try (InputStream in = SchemaRegistry.class.getResourceAsStream(resource)) {
      if (in == null) {
        return null;
      }
      var body = Documents.parse(in.readAllBytes(), false, Limits.DEFAULT);
      return new DocumentIndex(
          new SchemaDocument(
              "json-schema.org" + resource, null, null, body, Dialect.DRAFT_2020_12));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
