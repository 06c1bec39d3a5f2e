package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * Text in any charset as UTF-8. What is no character of the charset becomes a byte that is not
 * UTF-8, so that its event is sidelined and not loaded with a stand-in. A byte order mark says
 * which charset a text has, whatever is set for the files beside it.
 */
final class Transcoder extends BulkInput {
  private static final String LONE_SURROGATE = String.valueOf(Character.MIN_LOW_SURROGATE);
  private static final byte NOT_UTF_8 = (byte) 0xFF;
  private static final int CHARS = 1 << 14;
  private static final int MARK_BYTES = 3;

  private final InputStream source;
  private final Charset charset;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(CHARS);
  private final ByteBuffer encoded = ByteBuffer.allocate(3 * CHARS).flip();
  private @Nullable Reader text;

  Transcoder(InputStream in, Charset charset) {
    super(in);
    this.source = new BufferedInputStream(in);
    this.charset = charset;
  }

  private Reader open() throws IOException {
    source.mark(MARK_BYTES);
    byte[] start = source.readNBytes(MARK_BYTES);
    source.reset();
    Charset marked = Head.bomLength(start, 0, start.length) > 0 ? UTF_8 : charset;
    boolean wide = charset.name().matches(".*UTF-(16|32).*");
    return new InputStreamReader(
        source,
        (!wide && Head.hasUtf16Mark(start) ? UTF_16 : marked)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(LONE_SURROGATE));
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws IOException {
    if (text == null) {
      text = open();
    }
    while (!encoded.hasRemaining()) {
      if (text.read(chars) < 0) {
        return -1;
      }
      chars.flip();
      encoded.clear();
      while (encoder.encode(chars, encoded, false).isError()) {
        chars.get();
        encoded.put(NOT_UTF_8);
      }
      chars.compact();
      encoded.flip();
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(bytes, start, count);
    return count;
  }
}
