package io.sluice.events;

import java.util.zip.CRC32C;

/**
 * CRC-32C of stretches of bytes, which can be joined without reading the bytes again. No bytes have
 * the checksum 0, and joining zeros gives 0.
 */
public final class Checksums {
  // Polynomials are held bit-reversed, as in the CRC itself: the highest bit is x^0.
  private static final int POLYNOMIAL = 0x82F63B78;
  private static final int X_TO_THE_8 = 1 << 23;

  private Checksums() {}

  /** The value that {@link CRC32C} gives. */
  public static long of(byte[] bytes, int start, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, start, length);
    return crc.getValue();
  }

  /** The checksum of one stretch followed by another. */
  public static long join(long first, long second, long lengthOfSecond) {
    int shifted = (int) first;
    int power = X_TO_THE_8;
    for (long rest = lengthOfSecond; rest != 0 && shifted != 0; rest >>>= 1) {
      if ((rest & 1) != 0) {
        shifted = multiply(shifted, power);
      }
      power = multiply(power, power);
    }
    return Integer.toUnsignedLong(shifted) ^ second;
  }

  private static int multiply(int a, int b) {
    int product = 0;
    int term = b;
    for (int rest = a; rest != 0; rest <<= 1) {
      product ^= term & (rest >> 31);
      term = (term >>> 1) ^ (POLYNOMIAL & -(term & 1));
    }
    return product;
  }
}
