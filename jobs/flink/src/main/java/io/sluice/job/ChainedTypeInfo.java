package io.sluice.job;

import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The type of elements that are lent to the next operator of a chain, and never leave it. */
public final class ChainedTypeInfo<T> extends VersionedTypeInfo<T> {
  private static final long serialVersionUID = 1L;

  public ChainedTypeInfo(Class<T> type) {
    super(type, Refusing::new);
  }

  private static final class Refusing<T> implements SimpleVersionedSerializer<T> {
    private static final String WHY = "Sluice needs operator chaining and object reuse";

    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T element) throws IOException {
      throw new IOException(WHY);
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      throw new IOException(WHY);
    }
  }
}
