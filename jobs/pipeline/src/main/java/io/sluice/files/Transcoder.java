package io.sluice.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Text in any charset as UTF-8. What is no character of the charset becomes a byte that is not
 * UTF-8, so that its event is sidelined and not loaded with a stand-in.
 */
final class Transcoder extends BulkInput {
  private static final String LONE_SURROGATE = String.valueOf(Character.MIN_LOW_SURROGATE);
  private static final byte NOT_UTF_8 = (byte) 0xFF;
  private static final int CHARS = 1 << 14;

  private final Reader text;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(CHARS);
  private final ByteBuffer encoded = ByteBuffer.allocate(3 * CHARS).flip();

  Transcoder(InputStream in, Charset charset) {
    super(in);
    text =
        new InputStreamReader(
            in,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(LONE_SURROGATE));
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws IOException {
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
