package io.sluice.identify;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.identify.Identify.Part;
import io.sluice.identify.Identify.Piece;
import io.sluice.identify.Identity.Framing;
import io.sluice.identify.Identity.Unidentified;
import io.sluice.json.JsonText;
import io.sluice.json.Tape;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies events by a subject and a version, and remembers what each naming came to. */
final class NamedWay {
  private static final int MAX_REMEMBERED = 8192;
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.[a-z][a-z0-9]{0,7}(\\.gz)?$");
  private static final Piece PATH = new Piece(Piece.Kind.PATH, "");

  private final Identify.Named way;
  private final Lookup lookup;
  private final Clues clues;
  private final Framing framing;
  private final Unidentified noPayload;
  private final Map<ByteBuffer, Identity> remembered = new HashMap<>();
  private @Nullable Identity last;

  /** The fields of earlier ways are identifying fields too. */
  NamedWay(Identify.Named way, List<FieldPath> earlierFields, Lookup lookup) {
    this.way = way;
    this.lookup = lookup;
    this.clues = new Clues(way.pieces());
    this.framing =
        new Framing(
            FieldPath.of(way.payload()),
            Stream.concat(earlierFields.stream(), clues.fields().stream()).distinct().toList());
    this.noPayload = new Unidentified("the event has no payload at " + way.payload());
  }

  Framing framing() {
    return framing;
  }

  void forget() {
    remembered.clear();
    last = null;
  }

  Identity identify(Origin origin, Event event, Tape tape, int root) {
    if (!clues.read(event, tape, root)) {
      last = null;
    }
    Identity identity = last != null ? last : recall(origin);
    last = identity;
    boolean lacksPayload = root != Tape.NONE && framing.payload().find(tape, root) == Tape.NONE;
    return lacksPayload && !(identity instanceof Unidentified) ? noPayload : identity;
  }

  private Identity recall(Origin origin) {
    ByteBuffer key = clues.key();
    Identity identity = remembered.get(key);
    if (identity == null) {
      identity = work(origin, clues.texts(origin));
      if (remembered.size() == MAX_REMEMBERED) {
        forget();
      }
      remembered.put(ByteBuffer.allocate(key.remaining()).put(key).flip(), identity);
    }
    return identity;
  }

  /** A path is tried without its extension, and then with it. */
  private Identity work(Origin origin, Map<Piece, String> texts) {
    Map<Piece, String> bare = new HashMap<>(texts);
    bare.computeIfPresent(PATH, (piece, path) -> EXTENSION.matcher(path).replaceFirst(""));
    Identity identity = name(origin, bare);
    return identity instanceof Identity.Known
        ? identity
        : Identifier.better(identity, name(origin, texts));
  }

  private Identity name(Origin origin, Map<Piece, String> texts) {
    for (Piece piece : way.pieces()) {
      if (piece.kind() != Piece.Kind.LITERAL && !texts.containsKey(piece)) {
        return new Unidentified("the event has no name " + where(piece));
      }
    }
    String subject = join(way.subject(), texts);
    String version = join(way.version(), texts);
    NamePattern pattern = way.subject().pattern();
    if (pattern != null) {
      NamePattern.Match match = pattern.match(subject);
      if (match == null || match.subject() == null) {
        return mismatch(subject, pattern);
      }
      subject = match.subject();
    }
    pattern = way.version().pattern();
    if (pattern != null) {
      NamePattern.Match match = pattern.match(version);
      if (match == null || match.version() == null) {
        return mismatch(version, pattern);
      }
      version = match.version();
    }
    String literal = way.version().literal();
    if (Identify.LATEST.equals(literal)) {
      return lookup.latest(subject, framing);
    }
    if (!Identify.BY_HEADER.equals(literal)) {
      return lookup.byLabel(subject, version, framing);
    }
    Origin.Csv csv = origin.csv();
    return csv == null
        ? new Unidentified("version: by_header needs a CSV or TSV file")
        : lookup.byHeader(subject, csv.header(), framing);
  }

  private static String join(Part part, Map<Piece, String> texts) {
    StringBuilder text = new StringBuilder();
    part.pieces().forEach(piece -> text.append(texts.getOrDefault(piece, piece.argument())));
    return text.toString();
  }

  private static String where(Piece piece) {
    return switch (piece.kind()) {
      case FIELD -> "in the field " + piece.argument();
      case HEADER -> "in the header " + piece.argument();
      case TOPIC -> "from a topic";
      case PATH, LITERAL -> "from a path";
    };
  }

  private static Identity mismatch(String text, NamePattern pattern) {
    return new Unidentified(
        "\"" + JsonText.shorten(text) + "\" does not match the pattern \"" + pattern + "\"");
  }
}
