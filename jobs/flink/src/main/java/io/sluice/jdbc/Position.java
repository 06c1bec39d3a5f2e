package io.sluice.jdbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table have been read: all that come before the floor, and those past it whose
 * keys are known. It is true after every row, so any batch may be the last that is committed.
 */
final class Position {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Where reading starts.
   *
   * @param inclusive whether rows at the place itself are read
   */
  record Floor(Key place, boolean inclusive) {}

  /** The highest cursor at some time. Once the lag has passed, no row can still appear below it. */
  record Mark(long millis, Key cursor) {}

  private record Note(
      int version,
      List<String> key,
      @Nullable Floor floor,
      List<Mark> marks,
      @Nullable Key highest,
      String known) {}

  private final List<String> key;

  /** Null until a row has settled. */
  @Nullable Floor floor;

  /** The marks that the floor has not reached, rising. */
  final List<Mark> marks = new ArrayList<>();

  /** The highest cursor that was ever seen. */
  @Nullable Key highest;

  KeySet known = new KeySet();

  Position(Table table) {
    this.key = table.key();
  }

  String encode() {
    try {
      return JSON.writeValueAsString(new Note(VERSION, key, floor, marks, highest, known.encode()));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Position decode(String text, Table table) {
    Note note;
    try {
      JsonNode tree = JSON.readTree(text);
      if (tree.path("version").asInt() > VERSION) {
        throw new Failure("the position in " + table.name() + " is from a newer Sluice: upgrade");
      }
      note = JSON.treeToValue(tree, Note.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    if (!note.key().equals(table.key())) {
      throw new Refusal(
          ("%s was loaded in the order of %s, but its cursor and primary key are now %s. Change"
                  + " them back, or give the pipeline a new name to load the whole table again")
              .formatted(table.name(), note.key(), table.key()));
    }
    Position position = new Position(table);
    position.floor = note.floor();
    position.marks.addAll(note.marks());
    position.highest = note.highest();
    position.known = KeySet.decode(note.known());
    return position;
  }
}
