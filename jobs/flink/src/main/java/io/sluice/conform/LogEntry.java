package io.sluice.conform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.revision.Revision;
import io.sluice.revision.RevisionCodec;
import java.nio.ByteBuffer;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * An entry of the registry's log, on its way to every subtask.
 *
 * @param text the revision's stored form; empty if it is too long for one of Flink's messages, and
 *     must be fetched from the registry
 */
record LogEntry(long sequence, String text) implements SourceSplit {
  private static final int LONGEST_TEXT = 1 << 20;

  static LogEntry of(Revision revision) {
    String text = RevisionCodec.encode(revision);
    return new LogEntry(revision.sequence(), text.length() > LONGEST_TEXT ? "" : text);
  }

  @Override
  public String splitId() {
    return Long.toString(sequence);
  }

  /** Flink logs the splits that it hands over. */
  @Override
  public String toString() {
    return "registry entry " + sequence;
  }

  /** For messages within one job; entries are in no source's state. */
  static final class Serializer implements SimpleVersionedSerializer<LogEntry> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(LogEntry entry) {
      byte[] text = entry.text().getBytes(UTF_8);
      return ByteBuffer.allocate(Long.BYTES + text.length)
          .putLong(entry.sequence())
          .put(text)
          .array();
    }

    @Override
    public LogEntry deserialize(int version, byte[] bytes) {
      return new LogEntry(
          ByteBuffer.wrap(bytes).getLong(),
          new String(bytes, Long.BYTES, bytes.length - Long.BYTES, UTF_8));
    }
  }
}
