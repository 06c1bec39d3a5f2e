package io.sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sluice.errors.Refusal;
import io.sluice.settings.Limits;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads YAML as the JSON that it stands for. Aliases and merge keys are expanded, and scalars are
 * YAML 1.2's, so that {@code NO}, {@code on} and {@code 2024-01-01} are text.
 */
final class YamlDocument {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]{1,9})?");
  private static final Pattern HEX = Pattern.compile("0x[0-9a-fA-F]+");

  /** Characters left, of the JSON that the document expands to. */
  private long room;

  private YamlDocument(Limits limits) {
    this.room = limits.schemaBytes();
  }

  static JsonNode parse(Reader content, Limits limits) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(limits.schemaBytes());
    options.setNestingDepthLimit(Documents.MAX_DEPTH);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    try {
      StreamReader text = new StreamReader(content);
      Node root =
          new Composer(new ParserImpl(text, options), new CoreScalars(), options).getSingleNode();
      if (root == null) {
        throw Documents.empty();
      }
      return new YamlDocument(limits).convert(root, 1);
    } catch (MarkedYAMLException e) {
      throw refusal(e.getProblemMark(), "not valid YAML: " + e.getProblem());
    } catch (YAMLException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? Documents.notText(e)
          : new Refusal("not valid YAML: " + e.getMessage(), e);
    }
  }

  private JsonNode convert(Node node, int depth) {
    room -= node instanceof ScalarNode scalar ? scalar.getValue().length() + 1 : 3;
    if (room < 0 || (depth > Documents.MAX_DEPTH && !(node instanceof ScalarNode))) {
      throw refusal(
          node.getStartMark(),
          "with its aliases expanded, the document is too large or too deep: use $ref instead");
    }
    if (node instanceof MappingNode mapping) {
      return object(mapping, depth);
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      for (Node element : sequence.getValue()) {
        array.add(convert(element, depth + 1));
      }
      return array;
    }
    return scalar((ScalarNode) node);
  }

  private ObjectNode object(MappingNode mapping, int depth) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    List<JsonNode> merged = new ArrayList<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw refusal(entry.getKeyNode().getStartMark(), "a key must be text");
      }
      room -= key.getValue().length();
      JsonNode value = convert(entry.getValueNode(), depth + 1);
      if (key.getTag().equals(Tag.MERGE)) {
        (value.isArray() ? value : List.of(value)).forEach(merged::add);
      } else if (object.replace(key.getValue(), value) != null) {
        throw refusal(key.getStartMark(), "Duplicate field '" + key.getValue() + "'");
      }
    }
    for (JsonNode other : merged) {
      if (!other.isObject()) {
        throw refusal(mapping.getStartMark(), "<< takes a mapping, or a list of mappings");
      }
      other.forEachEntry(object::putIfAbsent);
    }
    return object;
  }

  private static JsonNode scalar(ScalarNode node) {
    String text = node.getValue();
    Tag tag = node.getTag();
    if (tag.equals(Tag.NULL)) {
      return NullNode.getInstance();
    }
    if (tag.equals(Tag.BOOL)) {
      return BooleanNode.valueOf(Boolean.parseBoolean(text));
    }
    if (!tag.equals(Tag.INT) && !tag.equals(Tag.FLOAT)) {
      return TextNode.valueOf(text);
    }
    if (text.length() <= Documents.MAX_NUMBER_CHARS && HEX.matcher(text).matches()) {
      return Documents.parse(new BigInteger(text.substring(2), 16).toString());
    }
    if (text.length() <= Documents.MAX_NUMBER_CHARS && NUMBER.matcher(text).matches()) {
      return Documents.parse(new BigDecimal(text).toString());
    }
    throw refusal(node.getStartMark(), "not a number that JSON can hold");
  }

  private static Refusal refusal(Mark at, String problem) {
    return Documents.refusal(at.getLine() + 1, at.getColumn() + 1, problem);
  }

  private static final class CoreScalars extends Resolver {
    @Override
    protected void addImplicitResolvers() {
      addImplicitResolver(Tag.BOOL, Pattern.compile("true|True|TRUE|false|False|FALSE"), "tTfF");
      addImplicitResolver(Tag.INT, HEX, "0");
      addImplicitResolver(Tag.FLOAT, NUMBER, "-+.0123456789");
      addImplicitResolver(Tag.NULL, Pattern.compile("~|null|Null|NULL|"), "~nN\0");
      addImplicitResolver(Tag.MERGE, MERGE, "<");
    }
  }
}
