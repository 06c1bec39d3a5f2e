package io.sluice.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.columns.Column;
import io.sluice.columns.SystemColumns;
import io.sluice.json.JsonText;
import io.sluice.json.Pointers;
import io.sluice.rows.Leaf;
import io.sluice.rows.Place;
import io.sluice.rows.RowBatch;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the columns that a row has beside its subject's own; they are a batch's last. */
final class SystemWriter {
  private static final Place ALL = Place.of(SystemColumns.ALL);
  private static final int VERSION = leaf(SystemColumns.VERSION);
  private static final int CONSISTENT = leaf(SystemColumns.CONSISTENT);
  private static final int SOURCE = leaf(SystemColumns.SOURCE);
  private static final int OFFSET = leaf(SystemColumns.OFFSET);
  private static final int REVISION = leaf(SystemColumns.REVISION);
  private static final int INGESTED_AT = leaf(SystemColumns.INGESTED_AT);
  private static final int CHANGES = leaf(SystemColumns.CHANGES);
  private static final int VIOLATIONS = leaf(SystemColumns.VIOLATIONS);
  private static final int EXTRA = leaf(SystemColumns.EXTRA);
  private static final int ENVELOPE = leaf(SystemColumns.ENVELOPE);
  private static final int NULLS = leaf(SystemColumns.NULLS);
  private static final int ENTRY_LEAVES = 3;

  private final JsonText json;
  private final Pointers pointers;
  private byte[] source = {};
  private long ingestedAt;

  SystemWriter(JsonText json, Pointers pointers) {
    this.json = json;
    this.pointers = pointers;
  }

  /** Counts from the end of a batch's leaves. */
  private static int leaf(Column column) {
    return ALL.children().get(SystemColumns.ALL.indexOf(column)).firstLeaf() - ALL.endLeaf();
  }

  private static Leaf leaf(RowBatch batch, int fromEnd) {
    return batch.leaf(batch.leafCount() + fromEnd);
  }

  /** Sets what the rows of one batch of events share. */
  void begin(String newSource, long micros) {
    source = newSource.getBytes(UTF_8);
    ingestedAt = micros;
  }

  /** Says what judged a row, if anything did, and where it came from. */
  void identity(RowBatch batch, byte[] version, int revision, long offset) {
    add(leaf(batch, VERSION), 0, version);
    add(leaf(batch, SOURCE), 0, source);
    leaf(batch, OFFSET).addLong(0, offset);
    leaf(batch, INGESTED_AT).addLong(0, ingestedAt);
    if (revision > 0) {
      leaf(batch, REVISION).addLong(0, revision);
    } else {
      leaf(batch, REVISION).addNull(0, 0);
    }
  }

  /** Writes the flag with them. */
  void violations(RowBatch batch, List<Violation> violations) {
    leaf(batch, CONSISTENT).addBoolean(0, violations.isEmpty());
    for (int i = 0; i < violations.size(); i++) {
      Violation violation = violations.get(i);
      add(leaf(batch, VIOLATIONS), i, violation.path().getBytes(UTF_8));
      add(leaf(batch, VIOLATIONS + 1), i, violation.keyword().getBytes(UTF_8));
      add(leaf(batch, VIOLATIONS + 2), i, violation.message().getBytes(UTF_8));
    }
    if (violations.isEmpty()) {
      noEntries(batch, VIOLATIONS);
    }
  }

  void changes(RowBatch batch, Notes changes) {
    for (int i = 0; i < changes.size(); i++) {
      add(leaf(batch, CHANGES), i, path(changes, i));
      ByteBuffer original = json.utf8(changes.sent(i));
      leaf(batch, CHANGES + 1).addBytes(Math.min(i, 1), original.array(), 0, original.limit());
      add(leaf(batch, CHANGES + 2), i, Change.numbered(changes.tag(i)).utf8());
    }
    if (changes.size() == 0) {
      noEntries(batch, CHANGES);
    }
  }

  void nulls(RowBatch batch, Notes nulls) {
    for (int i = 0; i < nulls.size(); i++) {
      add(leaf(batch, NULLS), i, path(nulls, i));
    }
    if (nulls.size() == 0) {
      leaf(batch, NULLS).addNull(0, 0);
    }
  }

  void extra(RowBatch batch, @Nullable ByteBuffer text) {
    addOrNull(leaf(batch, EXTRA), text);
  }

  void envelope(RowBatch batch, @Nullable ByteBuffer text) {
    addOrNull(leaf(batch, ENVELOPE), text);
  }

  private byte[] path(Notes notes, int index) {
    byte[] fixed = notes.slot(index).pointer;
    return fixed != null ? fixed : pointers.of(notes.node(index)).getBytes(UTF_8);
  }

  private static void noEntries(RowBatch batch, int first) {
    for (int i = 0; i < ENTRY_LEAVES; i++) {
      leaf(batch, first + i).addNull(0, 0);
    }
  }

  private static void add(Leaf leaf, int position, byte[] text) {
    leaf.addBytes(Math.min(position, 1), text, 0, text.length);
  }

  private static void addOrNull(Leaf leaf, @Nullable ByteBuffer text) {
    if (text == null) {
      leaf.addNull(0, 0);
    } else {
      leaf.addBytes(0, text.array(), 0, text.limit());
    }
  }
}
