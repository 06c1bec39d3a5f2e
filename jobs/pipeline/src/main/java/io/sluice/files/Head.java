package io.sluice.files;

import io.sluice.events.Checksums;
import java.io.Serializable;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A checksum of how a content starts, by which a renamed file is found without reading others. */
record Head(int length, long checksum) implements Serializable {
  static final int LENGTH = 1024;

  private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  static Head of(byte[] start) {
    int length = Math.min(start.length, LENGTH);
    return new Head(length, Checksums.of(start, 0, length));
  }

  /** The head that the content had at each of its earlier lengths, and has now. */
  static Head[] ofEachPrefix(byte[] start) {
    Head[] heads = new Head[Math.min(start.length, LENGTH)];
    CRC32C crc = new CRC32C();
    for (int i = 0; i < heads.length; i++) {
      crc.update(start[i]);
      heads[i] = new Head(i + 1, crc.getValue());
    }
    return heads;
  }

  boolean isOf(byte[] start) {
    return start.length >= length && Checksums.of(start, 0, length) == checksum;
  }

  /** The length of the byte order mark that the stretch starts with; 0 if it has none. */
  static int bomLength(byte[] bytes, int start, int length) {
    boolean marked =
        length >= BOM.length
            && bytes[start] == BOM[0]
            && Arrays.equals(bytes, start, start + BOM.length, BOM, 0, BOM.length);
    return marked ? BOM.length : 0;
  }

  static boolean hasUtf16Mark(byte[] start) {
    int first = start.length < 2 ? 0 : (start[0] & 0xFF) << 8 | (start[1] & 0xFF);
    return first == 0xFFFE || first == 0xFEFF;
  }

  /** Why content that starts so is not UTF-8 text, and the fix; null if it may be. */
  static @Nullable String whyNotText(byte[] start) {
    if (start.length < 4) {
      return null;
    }
    int first = (start[0] & 0xFF) << 8 | (start[1] & 0xFF);
    if (hasUtf16Mark(start)) {
      return encodedAs("UTF-16");
    }
    if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) {
      return encodedAs("UTF-16LE");
    }
    if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) {
      return encodedAs("UTF-16BE");
    }
    if (first == 0x1F8B) {
      return "it is gzipped: add .gz to its name";
    }
    if (first == ('P' << 8 | 'K') && start[2] == 3 && start[3] == 4) {
      return "it is a ZIP archive or a workbook, not text: unpack it, or save it as CSV";
    }
    return null;
  }

  private static String encodedAs(String charset) {
    return "it is %s text, not UTF-8: set 'encoding: %s' on its source, or save it as UTF-8"
        .formatted(charset, charset);
  }
}
