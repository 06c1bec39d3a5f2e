package io.sluice.parquet;

import io.sluice.columns.ColumnType;
import io.sluice.columns.ColumnType.Scalar;
import io.sluice.rows.Leaf;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The ways in which a {@link Leaf}'s values lie end to end. */
enum Plain {
  BOOLEAN(1),
  INT(Integer.BYTES),
  LONG(Long.BYTES),
  DOUBLE(Long.BYTES),
  DECIMAL(Leaf.DECIMAL_BYTES),
  TEXT(0),
  BYTES(0);

  /** The kernel's own buffers end in this much room, so that any value can be read by words. */
  static final int SLACK = Long.BYTES;

  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** The size of each value; 0 where values start with their length. */
  final int width;

  Plain(int width) {
    this.width = width;
  }

  static Plain of(ColumnType type) {
    if (!(type instanceof Scalar scalar)) {
      return DECIMAL;
    }
    return switch (scalar) {
      case BOOLEAN -> BOOLEAN;
      case DATE -> INT;
      case LONG, TIMESTAMP -> LONG;
      case DOUBLE -> DOUBLE;
      case STRING, JSON -> TEXT;
      case BINARY -> BYTES;
    };
  }

  /** The size of the value that starts at a position. */
  int size(byte[] values, int at) {
    return width != 0 ? width : Integer.BYTES + (int) INTS.get(values, at);
  }

  /** Whether the first {@code length} bytes are one item of {@code size} bytes, over and over. */
  static boolean repeats(byte[] bytes, int length, int size) {
    return Arrays.equals(bytes, size, length, bytes, 0, length - size);
  }

  /** The array, or a copy at least twice as long, with room for {@code length} bytes and slack. */
  static byte[] withRoom(byte[] bytes, int length) {
    int needed = length + SLACK;
    return needed <= bytes.length
        ? bytes
        : Arrays.copyOf(bytes, Math.max(needed, 2 * bytes.length));
  }
}
