package io.sluice.sink;

import io.sluice.lake.Delivery;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A delivery's stored form, which carries and checks a version of its own. */
final class DeliverySerializer implements SimpleVersionedSerializer<Delivery> {
  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(Delivery delivery) {
    return delivery.toBytes();
  }

  @Override
  public Delivery deserialize(int version, byte[] bytes) {
    return Delivery.fromBytes(bytes);
  }
}
