package io.sluice.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tokens that a server accepts. No message quotes any part of their file. */
public final class Tokens {
  private static final int MIN_LENGTH = 16;
  private static final String WRITE_PREFIX = "write:";

  private final Map<String, Grant> grants = new LinkedHashMap<>();

  private Tokens() {}

  /** Reads lines of a token and its scopes: read, write, write:PREFIX or operate. */
  public static Tokens load(Path file) {
    List<String> lines;
    try {
      lines = Files.readString(file).replace("\uFEFF", "").lines().map(String::strip).toList();
    } catch (IOException e) {
      throw new Refusal(file + " cannot be read as UTF-8 text: check the path of --tokens", e);
    }
    Tokens tokens = new Tokens();
    for (int i = 0; i < lines.size(); i++) {
      try {
        tokens.add(lines.get(i).replaceFirst("(^|\\s+)#.*", ""));
      } catch (Refusal refusal) {
        throw refusal.within(file + ", line " + (i + 1));
      }
    }
    if (tokens.grants.isEmpty()) {
      throw new Refusal(file + " has no token: write one on each line, then its scopes");
    }
    return tokens;
  }

  /** What an Authorization header allows; null unless it holds a known token. */
  @Nullable Grant grant(@Nullable String authorization) {
    byte[] offered = token(authorization == null ? "" : authorization).getBytes(UTF_8);
    Grant found = null;
    for (Map.Entry<String, Grant> entry : grants.entrySet()) {
      if (MessageDigest.isEqual(offered, entry.getKey().getBytes(UTF_8))) {
        found = entry.getValue();
      }
    }
    return found;
  }

  private void add(String line) {
    if (line.isEmpty()) {
      return;
    }
    List<String> words = List.of(line.split("\\s+", -1));
    if (words.get(0).length() < MIN_LENGTH || !words.get(0).matches("[!-9;-~]+")) {
      throw new Refusal(
          "a line starts with a token of at least %d ASCII characters and no colon, as from `openssl rand -hex 24`"
              .formatted(MIN_LENGTH));
    }
    if (grants.put(words.get(0), grantOf(words.subList(1, words.size()))) != null) {
      throw new Refusal("the token is on an earlier line too: put all its scopes on one");
    }
  }

  private static Grant grantOf(List<String> scopes) {
    if (scopes.isEmpty() || !scopes.stream().allMatch(s -> s.matches("read|write(:.+)?|operate"))) {
      throw new Refusal("after the token come its scopes: read, write, write:PREFIX or operate");
    }
    List<String> prefixes = new ArrayList<>();
    for (String scope : scopes) {
      if (scope.startsWith("write")) {
        prefixes.add(scope.equals("write") ? "" : scope.substring(WRITE_PREFIX.length()));
      }
    }
    return new Grant(List.copyOf(prefixes), scopes.contains("operate"));
  }

  /** With Basic, the token is the password, or the user if there is no password. */
  private static String token(String authorization) {
    String[] words = authorization.strip().split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Bearer")) {
      return words[1];
    }
    if (words.length < 2 || !words[0].equalsIgnoreCase("Basic")) {
      return "";
    }
    try {
      String[] pair = new String(Base64.getDecoder().decode(words[1]), UTF_8).split(":", 2);
      return pair.length == 2 && !pair[1].isEmpty() ? pair[1] : pair[0];
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
