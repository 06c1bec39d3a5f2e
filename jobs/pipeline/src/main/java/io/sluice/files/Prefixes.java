package io.sluice.files;

import io.sluice.events.Checksums;
import io.sluice.events.Span;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.zip.CRC32C;

/** Compares a file with any number of loaded ones, in one pass over it. */
final class Prefixes {
  private static final int BUFFER_BYTES = 1 << 17;

  private final Map<Long, Prefix> byLength = new HashMap<>();

  /** The content up to a position, and the bytes on either side of that; -1 where there is none. */
  private record Prefix(long checksum, int last, int next) {}

  Prefixes(FileSet files, FileEntry file, Collection<Loaded> candidates) throws IOException {
    NavigableSet<Long> lengths = new TreeSet<>();
    for (Loaded candidate : candidates) {
      if (!files.isPlain(file) || candidate.end() <= file.size()) {
        for (Span span : candidate.spans()) {
          lengths.add(span.from());
          lengths.add(span.to());
        }
      }
    }
    if (!lengths.isEmpty()) {
      try (Content content = files.open(file, 0, lengths.last() + 1)) {
        read(content, lengths);
      }
    }
  }

  /** Whether the file has the bytes that were loaded, and its last loaded record has not grown. */
  boolean include(Loaded loaded) {
    for (Span span : loaded.spans()) {
      Prefix before = byLength.get(span.from());
      Prefix with = byLength.get(span.to());
      if (before == null
          || with == null
          || Checksums.join(before.checksum(), span.checksum(), span.to() - span.from())
              != with.checksum()) {
        return false;
      }
    }
    Prefix all = byLength.get(loaded.end());
    return all != null && loaded.note().ending().allows(all.last(), all.next());
  }

  private void read(Content content, NavigableSet<Long> lengths) throws IOException {
    byte[] buffer = new byte[(int) Math.min(lengths.last() + 1, BUFFER_BYTES)];
    CRC32C checksum = new CRC32C();
    long position = 0;
    int last = -1;
    int next = content.read();
    for (long length : lengths) {
      while (position < length) {
        if (next < 0) {
          return;
        }
        int wanted = (int) Math.min(buffer.length, length - position);
        buffer[0] = (byte) next;
        int count = 1 + content.readNBytes(buffer, 1, wanted - 1);
        checksum.update(buffer, 0, count);
        position += count;
        last = buffer[count - 1];
        next = content.read();
      }
      byLength.put(length, new Prefix(checksum.getValue(), last, next));
    }
  }
}
