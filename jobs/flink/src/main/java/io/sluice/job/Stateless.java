package io.sluice.job;

import io.sluice.errors.Failure;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The enumerator's checkpoint, which is empty as the ledger holds the positions. */
public record Stateless() {

  public static final class Serializer implements SimpleVersionedSerializer<Stateless> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Stateless state) {
      return new byte[0];
    }

    @Override
    public Stateless deserialize(int version, byte[] serialized) {
      if (version > getVersion()) {
        throw new Failure("this savepoint is from a newer Sluice: upgrade, or start without it");
      }
      return new Stateless();
    }
  }
}
