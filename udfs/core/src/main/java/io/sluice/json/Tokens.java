package io.sluice.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Jackson's parser, made to read one event after another, and to leave a string that has no escapes
 * where it lies. After an error it must be thrown away.
 */
final class Tokens extends UTF8StreamJsonParser {
  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  static final long HIGH_BITS = 0x8080808080808080L;

  private static final long ONES = 0x0101010101010101L;

  /** {@link TapeReader} applies Sluice's own limits. */
  private static final StreamReadConstraints UNLIMITED =
      StreamReadConstraints.builder()
          .maxNestingDepth(Integer.MAX_VALUE)
          .maxNumberLength(Integer.MAX_VALUE)
          .maxStringLength(Integer.MAX_VALUE)
          .maxNameLength(Integer.MAX_VALUE)
          .build();

  Tokens() {
    super(
        new IOContext(
            UNLIMITED,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.builder().maxErrorTokenLength(40).build(),
            new BufferRecycler(),
            ContentReference.redacted(),
            false),
        JsonParser.Feature.collectDefaults(),
        null,
        null,
        ByteQuadsCanonicalizer.createRoot()
            .makeChild(JsonFactory.Feature.INTERN_FIELD_NAMES.getMask()),
        new byte[0],
        0,
        0,
        0,
        false);
  }

  /** Starts on other input, which {@link Tape#PADDING} bytes must follow. */
  void restart(byte[] bytes, int start, int end) {
    _inputBuffer = bytes;
    _inputPtr = start;
    _inputEnd = end;
  }

  /** The first byte that has not been read. */
  int position() {
    return _inputPtr;
  }

  /** How many distinct keys the parser holds on to. */
  int keysKept() {
    return _symbols.size();
  }

  /** Whether the number that was just read has an exponent. */
  boolean hasExponent() {
    return _expLength > 0;
  }

  /** The length of the number that was just read. */
  int numberLength() {
    return _textBuffer.size();
  }

  /**
   * At a string token, passes over the string and returns where its closing quote is. If the string
   * has an escape or a fault, returns -1 and leaves it for Jackson to read.
   */
  int skipPlainString() {
    byte[] bytes = _inputBuffer;
    for (int at = _inputPtr; at < _inputEnd; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      // The lowest flagged byte is the first quote, backslash or control character.
      long flagged =
          (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' '))
              & ~word
              & HIGH_BITS;
      if (flagged != 0) {
        int stop = at + (Long.numberOfTrailingZeros(flagged) >>> 3);
        if (stop >= _inputEnd || bytes[stop] != '"') {
          return -1;
        }
        _inputPtr = stop + 1;
        _tokenIncomplete = false;
        return stop;
      }
    }
    return -1;
  }
}
