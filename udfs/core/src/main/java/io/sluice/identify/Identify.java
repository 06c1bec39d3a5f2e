package io.sluice.identify;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.errors.Refusal;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a source's events name their subject and version: the first way that names one wins.
 *
 * @param written the setting as JSON text, from which {@link #parse} gives the same ways
 */
public record Identify(List<Way> ways, String written) implements Serializable {
  /** The version that stands for the subject's highest label. */
  public static final String LATEST = "latest";

  /** The version that stands for the newest one that declares exactly a CSV's columns. */
  public static final String BY_HEADER = "by_header";

  /**
   * Reads the value of a source's {@code identify} key.
   *
   * @throws Refusal if it is not one of the documented forms
   */
  public static Identify parse(JsonNode setting) {
    return IdentifySyntax.parse(setting);
  }

  /** Whether any way reads such a piece, so that a source can refuse those that it lacks. */
  public boolean reads(Predicate<Piece> kind) {
    return ways.stream().flatMap(way -> way.pieces().stream()).anyMatch(kind);
  }

  /** One way to name an event. */
  public sealed interface Way extends Serializable {
    List<Piece> pieces();
  }

  /** By the schema id that Confluent's wire format puts before the JSON. */
  public record Confluent() implements Way {
    @Override
    public List<Piece> pieces() {
      return List.of();
    }
  }

  /**
   * By a subject and a version.
   *
   * @param payload the JSON Pointer of what is judged; empty for the whole event
   */
  public record Named(Part subject, Part version, String payload) implements Way {
    @Override
    public List<Piece> pieces() {
      return Stream.of(subject, version).flatMap(part -> part.pieces().stream()).toList();
    }
  }

  /** Pieces joined into a text, of which a pattern may pick a part. */
  public record Part(List<Piece> pieces, @Nullable NamePattern pattern) implements Serializable {
    /** The part's text if it is the same for every event, else null. */
    public @Nullable String literal() {
      return pattern == null && pieces.size() == 1 && pieces.get(0).kind() == Piece.Kind.LITERAL
          ? pieces.get(0).argument()
          : null;
    }
  }

  /**
   * Where some text comes from.
   *
   * @param argument the literal text, the JSON Pointer or the header's name; else empty
   */
  public record Piece(Kind kind, String argument) implements Serializable {
    /** The places that text can come from. */
    public enum Kind {
      LITERAL,
      FIELD,
      HEADER,
      TOPIC,
      PATH
    }
  }
}
