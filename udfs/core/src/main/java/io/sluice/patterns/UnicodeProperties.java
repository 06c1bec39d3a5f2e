package io.sluice.patterns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jcodings.IntHolder;
import org.jcodings.exception.CharacterPropertyException;
import org.jcodings.specific.UTF8Encoding;
import org.jspecify.annotations.Nullable;

/** The sets that property escapes name, from Joni's Unicode tables. */
final class UnicodeProperties {
  private static final Pattern NAME =
      Pattern.compile("(?:(?:General_Category|gc|Script|sc)=)?([A-Za-z][A-Za-z0-9_]{0,39})");
  private static final Map<Integer, CodePoints> SETS = new ConcurrentHashMap<>();

  private UnicodeProperties() {}

  /** The set for a category, script or binary property, or null if the name is not known. */
  static @Nullable CodePoints named(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return null;
    }
    // Joni's own punct is the POSIX class, which takes in symbols.
    byte[] value = (parts.group(1).equals("punct") ? "P" : parts.group(1)).getBytes(US_ASCII);
    try {
      int type = UTF8Encoding.INSTANCE.propertyNameToCType(value, 0, value.length);
      return SETS.computeIfAbsent(type, UnicodeProperties::load);
    } catch (CharacterPropertyException unknown) {
      return null;
    }
  }

  private static CodePoints load(int type) {
    int[] counted = UTF8Encoding.INSTANCE.ctypeCodeRange(type, new IntHolder());
    return CodePoints.of(Arrays.copyOfRange(counted, 1, 1 + 2 * counted[0]));
  }
}
