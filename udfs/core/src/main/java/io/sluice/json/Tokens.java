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
import java.io.IOException;
import java.nio.charset.CharacterCodingException;

/**
 * Jackson's parser, made to read one event after another, to leave a string as UTF-8 where it lies,
 * and to pass over a member that needs no reading. After an error in reading a token it must be
 * thrown away.
 */
final class Tokens extends UTF8StreamJsonParser {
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

  /** The end of the input. */
  int limit() {
    return _inputEnd;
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

  /** Passes over a member as far as this position, which is in or just after its value. */
  void skipMember(int position) {
    _inputPtr = position;
    _parsingContext.expectComma();
  }

  /**
   * Reads a string from just after its opening quote, and returns where its text ends. Escapes are
   * replaced where they lie, as none is shorter than the UTF-8 that it stands for.
   */
  int readString(int start) throws IOException {
    int stop = PlainValues.textEnd(_inputBuffer, start, _inputEnd);
    _inputPtr = stop + 1;
    _tokenIncomplete = false;
    return stop < _inputEnd && _inputBuffer[stop] == '"' ? stop : unescapeFrom(stop);
  }

  private int unescapeFrom(int first) throws IOException {
    byte[] bytes = _inputBuffer;
    int end = first;
    for (int stop = first; ; ) {
      if (stop >= _inputEnd) {
        _reportInvalidEOF();
      }
      _inputPtr = stop + 1;
      if (bytes[stop] == '"') {
        return end;
      }
      if (bytes[stop] != '\\') {
        _throwUnquotedSpace(bytes[stop], "string value");
      }
      end = put(escapedCodePoint(), end);
      stop = _inputPtr;
      if (bytes[stop] != '\\') {
        stop = PlainValues.textEnd(bytes, stop, _inputEnd);
        System.arraycopy(bytes, _inputPtr, bytes, end, Math.min(stop, _inputEnd) - _inputPtr);
        end += stop - _inputPtr;
      }
    }
  }

  private int escapedCodePoint() throws IOException {
    char unit = _decodeEscaped();
    if (!Character.isSurrogate(unit)) {
      return unit;
    }
    if (_inputPtr == _inputEnd) {
      _reportInvalidEOF();
    }
    char next = _inputBuffer[_inputPtr++] == '\\' ? _decodeEscaped() : ' ';
    if (!Character.isSurrogatePair(unit, next)) {
      throw new CharacterCodingException();
    }
    return Character.toCodePoint(unit, next);
  }

  /** Writes a code point's UTF-8 at a position, and returns the position after it. */
  private int put(int point, int start) {
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    _inputBuffer[start] = (byte) (more == 0 ? point : (0xFF80 >> more) | (point >> (6 * more)));
    for (int i = 1; i <= more; i++) {
      _inputBuffer[start + i] = (byte) (0x80 | ((point >> (6 * (more - i))) & 0x3F));
    }
    return start + 1 + more;
  }
}
