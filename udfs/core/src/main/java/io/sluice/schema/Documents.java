package io.sluice.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ValueNode;
import io.sluice.errors.Refusal;
import io.sluice.settings.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads schema documents, keeping every digit of their numbers. */
public final class Documents {
  /** Room for a schema of the deepest event, which takes two levels for each of the event's. */
  static final int MAX_DEPTH = 600;

  static final int MAX_NUMBER_CHARS = 1000;

  /** Exact arithmetic takes time and memory by the exponent. */
  private static final int MAX_SCALE = 5000;

  private static final Pattern PARSER_DETAIL =
      Pattern.compile(" \\([^(]*\\[Source:.*|:? enable `.*| \\(not recognized as.*|, from `[^`]*`");

  private static final JsonMapper AUTHORED = mapper(MAX_DEPTH, MAX_NUMBER_CHARS);

  /** Flattening nests a schema a little deeper, and writing a number can lengthen it. */
  private static final JsonMapper STORED = mapper(MAX_DEPTH + 100, 2 * MAX_NUMBER_CHARS);

  private Documents() {}

  /** Reads one JSON or YAML document, in UTF-8 or in an encoding that its byte order mark names. */
  public static JsonNode parse(byte[] content, boolean yaml, Limits limits) {
    if (content.length > limits.schemaBytes()) {
      throw new Refusal(
          "the schema is larger than the limit of %d bytes: split it with $ref, or raise limits.schema_size"
              .formatted(limits.schemaBytes()));
    }
    Reader text = new UnicodeReader(new ByteArrayInputStream(content));
    JsonNode document = yaml ? YamlDocument.parse(text, limits) : json(AUTHORED, text);
    checkCharacters(document);
    return document;
  }

  /** Reads JSON that Sluice has stored, such as a revision's schema. */
  public static JsonNode parse(String json) {
    return json(STORED, new StringReader(json));
  }

  static Refusal refusal(int line, int column, String problem) {
    return new Refusal("line %d, column %d: %s".formatted(line, column, problem));
  }

  static Refusal notText(Exception cause) {
    return new Refusal("the document is not valid text: save it as UTF-8", cause);
  }

  static Refusal empty() {
    return new Refusal("the document is empty; the schema that accepts everything is {}");
  }

  private static void checkCharacters(JsonNode value) {
    if (value.isTextual()) {
      checkCharacters(value.textValue());
    }
    value.properties().forEach(member -> checkCharacters(member.getKey()));
    value.forEach(Documents::checkCharacters);
  }

  /** An escape can spell half of a surrogate pair, which UTF-8 cannot store. */
  private static void checkCharacters(String text) {
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
        throw new Refusal(
            "the escape \\u%04x is half of a character: add its other half, or in a pattern double its backslash"
                .formatted(text.codePointAt(at)));
      }
    }
  }

  private static JsonNode json(JsonMapper mapper, Reader text) {
    try (JsonParser parser = mapper.createParser(text)) {
      return onlyValue(parser);
    } catch (IOException e) {
      throw notText(e);
    }
  }

  private static JsonNode onlyValue(JsonParser parser) throws IOException {
    try {
      JsonNode value = parser.readValueAsTree();
      if (value == null) {
        throw empty();
      }
      if (parser.nextToken() != null) {
        throw refusal(parser.currentTokenLocation(), "text follows the end of the JSON value");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw refusal(parser.currentLocation(), "past a limit: " + plain(e));
    } catch (JsonProcessingException e) {
      throw refusal(parser.currentLocation(), "not valid JSON: " + plain(e));
    } catch (NumberFormatException e) {
      throw refusal(parser.currentLocation(), "the number's exponent is out of range");
    }
  }

  private static String plain(JsonProcessingException e) {
    return PARSER_DETAIL.matcher(e.getOriginalMessage()).replaceAll("");
  }

  private static Refusal refusal(JsonLocation at, String problem) {
    return refusal(at.getLineNr(), at.getColumnNr(), problem);
  }

  private static JsonMapper mapper(int depth, int numberChars) {
    StreamReadConstraints constraints =
        StreamReadConstraints.builder().maxNestingDepth(depth).maxNumberLength(numberChars).build();
    return JsonMapper.builder(
            JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(constraints)
                .build())
        .nodeFactory(new BoundedNumbers())
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }

  private static final class BoundedNumbers extends JsonNodeFactory {
    private static final long serialVersionUID = 1L;

    @Override
    public ValueNode numberNode(BigDecimal value) {
      if (Math.abs((long) value.scale()) > MAX_SCALE) {
        throw new NumberFormatException();
      }
      return super.numberNode(value);
    }
  }
}
