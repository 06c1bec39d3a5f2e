package io.sluice.schema;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a schema lives: a URI with no fragment. It only ever serves as a name. One with neither a
 * scheme nor a host is a path under the schemas folder.
 */
record Address(URI uri) {
  static final Address FOLDER = new Address(URI.create("/"));

  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[^\\w\\-.~:/?@!$&'()*+,;=%]|%(?!\\p{XDigit}{2})");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  static Address ofFile(String path) {
    return new Address(
        URI.create("/" + escape(path.replace("%", "%25")).replace("?", "%3F")).normalize());
  }

  /** The text before any {@code #}. */
  static String withoutFragment(String reference) {
    int hash = reference.indexOf('#');
    return hash < 0 ? reference : reference.substring(0, hash);
  }

  /** The decoded text after {@code #}; empty if there is none. */
  static String fragment(String reference) {
    int hash = reference.indexOf('#');
    return hash < 0 ? "" : decode(reference.substring(hash + 1));
  }

  /** Reads percent escapes, and leaves any other {@code %} as it is. */
  static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run ->
                Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
  }

  /** Where a reference with no fragment leads from here; null if it is no URI. */
  @Nullable Address resolve(String reference) {
    if (reference.isEmpty()) {
      return this;
    }
    try {
      URI base = "".equals(uri.getRawPath()) ? uri.resolve("/") : uri;
      return new Address(base.resolve(new URI(escape(reference))).normalize());
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /** The path under the schemas folder; null if the address is not there. */
  @Nullable String file() {
    boolean local = uri.getScheme() == null && uri.getRawAuthority() == null;
    return local && uri.getPath().startsWith("/") ? uri.getPath().substring(1) : null;
  }

  /** One text for all spellings of an address. */
  @Override
  public String toString() {
    String scheme = uri.getScheme() == null ? "" : uri.getScheme().toLowerCase(Locale.ROOT) + ":";
    if (uri.isOpaque()) {
      return scheme + uri.getSchemeSpecificPart();
    }
    return scheme
        + (uri.getAuthority() == null ? "" : "//" + uri.getAuthority().toLowerCase(Locale.ROOT))
        + Objects.requireNonNullElse(uri.getPath(), "")
        + (uri.getQuery() == null ? "" : "?" + uri.getQuery());
  }

  private static String escape(String text) {
    return NEEDS_ESCAPE
        .matcher(text)
        .replaceAll(c -> URLEncoder.encode(c.group(), StandardCharsets.UTF_8).replace("+", "%20"));
  }
}
