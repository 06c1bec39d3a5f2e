package io.sluice.sink;

import io.sluice.errors.Failure;
import io.sluice.lake.Delivery;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** All that was delivered for one checkpoint. */
record Committable(long checkpoint, Delivery delivery) {

  /** Its form in Flink's state. */
  static final class Serializer implements SimpleVersionedSerializer<Committable> {
    private static final int VERSION = 1;

    @Override
    public int getVersion() {
      return VERSION;
    }

    @Override
    public byte[] serialize(Committable committable) {
      byte[] delivery = committable.delivery().toBytes();
      return ByteBuffer.allocate(Long.BYTES + delivery.length)
          .putLong(committable.checkpoint())
          .put(delivery)
          .array();
    }

    @Override
    public Committable deserialize(int version, byte[] bytes) {
      if (version > VERSION) {
        throw new Failure(
            "a newer Sluice wrote this savepoint: use that version, or start without the savepoint");
      }
      return new Committable(
          ByteBuffer.wrap(bytes).getLong(),
          Delivery.fromBytes(Arrays.copyOfRange(bytes, Long.BYTES, bytes.length)));
    }
  }
}
