package io.sluice.json;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes a tape's values as compact JSON, with numbers as they were written. */
public final class JsonText {
  private static final int SHORT = 200;
  private static final int KEPT_BYTES = 1 << 20;
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private final Tape tape;
  private Buffer buffer = new Buffer();
  private @Nullable JsonGenerator idle;

  public JsonText(Tape tape) {
    this.tape = tape;
  }

  /** Writes one JSON value that is made from a node. */
  public interface Shape {
    void write(JsonGenerator out, int node) throws IOException;
  }

  /** Text cut to a length that suits a message. */
  public static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= SHORT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, SHORT)) + "…";
  }

  /** A value's JSON, shortened for a message. */
  public String excerpt(int node) {
    return shorten(UTF_8.decode(utf8(node)).toString());
  }

  /** A value's JSON, in an array of its own. */
  public byte[] bytes(int node) {
    ByteBuffer text = utf8(node);
    return Arrays.copyOfRange(text.array(), text.arrayOffset(), text.arrayOffset() + text.limit());
  }

  /** A value's JSON from the start of an array, valid until the next call. */
  public ByteBuffer utf8(int node) {
    return utf8(node, this::write);
  }

  /** The JSON that a shape makes of a value, from the start of an array, until the next call. */
  public ByteBuffer utf8(int node, Shape shape) {
    try {
      // A generator that was stopped midway is not used again.
      JsonGenerator out = idle;
      idle = null;
      if (out == null || buffer.size() > KEPT_BYTES) {
        buffer = new Buffer();
        out = FACTORY.createGenerator(buffer);
      }
      buffer.reset();
      shape.write(out, node);
      out.flush();
      idle = out;
      return buffer.content();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The shape that writes a value whole. */
  public void write(JsonGenerator out, int node) throws IOException {
    switch (tape.kind(node)) {
      case Kind.OBJECT -> {
        out.writeStartObject();
        for (int member = tape.first(node); member != NONE; member = tape.next(member)) {
          out.writeFieldName(tape.name(member));
          write(out, member);
        }
        out.writeEndObject();
      }
      case Kind.ARRAY -> {
        out.writeStartArray();
        for (int element = tape.first(node); element != NONE; element = tape.next(element)) {
          write(out, element);
        }
        out.writeEndArray();
      }
      case Kind.STRING -> writeString(out, tape.bytes(), tape.start(node), tape.end(node));
      case Kind.NULL -> out.writeNull();
      default -> out.writeRawValue(tape.text(node));
    }
  }

  /** Spares the generator looking at each byte of a text that needs no escapes. */
  public static void writeString(JsonGenerator out, byte[] utf8, int start, int end)
      throws IOException {
    int lastWord = end - Long.BYTES;
    if (lastWord >= start
        && PlainValues.textEnd(utf8, start, lastWord) >= lastWord
        && PlainValues.textEnd(utf8, lastWord, end) == end) {
      out.writeRawUTF8String(utf8, start, end - start);
    } else {
      out.writeUTF8String(utf8, start, end - start);
    }
  }

  private static final class Buffer extends ByteArrayOutputStream {
    ByteBuffer content() {
      return ByteBuffer.wrap(buf, 0, count);
    }
  }
}
