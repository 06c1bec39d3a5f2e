package io.sluice.jdbc;

import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Stands for the splits and the enumerator's state that Flink asks for, and a table lacks. */
public record Unsplit() implements SourceSplit {
  @Override
  public String splitId() {
    return "table";
  }

  static final class Enumerator implements SplitEnumerator<Unsplit, Unsplit> {
    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<Unsplit> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public Unsplit snapshotState(long checkpoint) {
      return new Unsplit();
    }

    @Override
    public void close() {}
  }

  /** The ledger holds the position, so a savepoint of any version can be passed over. */
  static final class Serializer implements SimpleVersionedSerializer<Unsplit> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Unsplit nothing) {
      return new byte[0];
    }

    @Override
    public Unsplit deserialize(int version, byte[] serialized) {
      return new Unsplit();
    }
  }
}
