package io.sluice.identify;

import static io.sluice.json.Tape.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.events.Event;
import io.sluice.events.Origin;
import io.sluice.identify.Identify.Piece;
import io.sluice.json.Kind;
import io.sluice.json.Tape;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields and headers that one way of identifying reads from an event, packed into a key. Events
 * of one origin with equal keys have one identity.
 */
final class Clues {
  /** Longer text names nothing. */
  private static final int MAX_BYTES = 4 * NamePattern.MAX_TEXT;

  private final Piece[] pieces;
  private final FieldPath[] paths;
  private final byte[] key;
  private int size;
  private int changes;

  Clues(List<Piece> all) {
    pieces =
        all.stream()
            .filter(p -> p.kind() == Piece.Kind.FIELD || p.kind() == Piece.Kind.HEADER)
            .distinct()
            .toArray(Piece[]::new);
    paths =
        Arrays.stream(pieces)
            .map(p -> p.kind() == Piece.Kind.FIELD ? FieldPath.of(p.argument()) : FieldPath.ROOT)
            .toArray(FieldPath[]::new);
    key = new byte[pieces.length * (Short.BYTES + MAX_BYTES)];
  }

  List<FieldPath> fields() {
    return Arrays.stream(paths).filter(path -> !path.keys().isEmpty()).toList();
  }

  /** Reads an event's key, and says whether it is the same as the last. */
  boolean read(Event event, Tape tape, int root) {
    size = 0;
    changes = 0;
    for (int i = 0; i < pieces.length; i++) {
      if (pieces[i].kind() == Piece.Kind.HEADER) {
        byte[] value = header(event, pieces[i].argument());
        put(value, 0, value == null ? 0 : value.length);
        continue;
      }
      int node = paths[i].find(tape, root);
      if (node == NONE || Kind.isContainer(tape.kind(node)) || tape.kind(node) == Kind.NULL) {
        put(null, 0, 0);
      } else {
        put(tape.bytes(), tape.start(node), tape.length(node));
      }
    }
    return changes == 0;
  }

  /** The key that was last read, until the next is. */
  ByteBuffer key() {
    return ByteBuffer.wrap(key, 0, size);
  }

  /** The text of each piece that is present, for the key that was last read. */
  Map<Piece, String> texts(Origin origin) {
    Map<Piece, String> texts = new HashMap<>();
    ByteBuffer packed = key();
    for (Piece piece : pieces) {
      short length = packed.getShort();
      if (length > 0) {
        texts.put(piece, UTF_8.decode(packed.slice(packed.position(), length)).toString());
        packed.position(packed.position() + length);
      }
    }
    if (origin.topic() != null) {
      texts.put(new Piece(Piece.Kind.TOPIC, ""), origin.topic());
    }
    if (origin.path() != null) {
      texts.put(new Piece(Piece.Kind.PATH, ""), origin.path());
    }
    return texts;
  }

  private void put(byte @Nullable [] bytes, int start, int length) {
    int kept = bytes == null || length > MAX_BYTES ? 0 : length;
    put((byte) (kept >> Byte.SIZE));
    put((byte) kept);
    for (int i = 0; bytes != null && i < kept; i++) {
      put(bytes[start + i]);
    }
  }

  private void put(byte next) {
    changes |= key[size] ^ next;
    key[size++] = next;
  }

  /** The last header of that name, as Kafka's clients read it; failing that, in any case. */
  private static byte @Nullable [] header(Event event, String name) {
    byte[] loose = null;
    List<Event.Header> headers = event.headers();
    for (int i = headers.size() - 1; i >= 0; i--) {
      Event.Header header = headers.get(i);
      if (header.name().equals(name)) {
        return header.value();
      }
      if (loose == null && header.name().equalsIgnoreCase(name)) {
        loose = header.value();
      }
    }
    return loose;
  }
}
