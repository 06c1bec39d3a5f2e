package io.sluice.jdbc;

import io.sluice.job.Stateless;
import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Stands for the splits that Flink asks for, and a table lacks. */
public record Unsplit() implements SourceSplit {
  @Override
  public String splitId() {
    return "table";
  }

  static final class Enumerator implements SplitEnumerator<Unsplit, Stateless> {
    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<Unsplit> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public Stateless snapshotState(long checkpoint) {
      return new Stateless();
    }

    @Override
    public void close() {}
  }

  /** No split is ever assigned or stored. */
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
