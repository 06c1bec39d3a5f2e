package io.sluice.files;

import io.sluice.errors.Failure;
import io.sluice.events.Span;
import java.io.Serializable;

/**
 * What the ledger keeps of a file beside a span.
 *
 * @param name the file's name when it was read, which a rename makes other than the span's source
 * @param turn of the files that have had one name, the last has the highest turn
 * @param stamp the file's {@linkplain FileSet#stamp stamp} when it was read
 * @param column how far into a line of a JSON file the span ends
 * @param complete whether the content ended with the span
 */
record Note(
    String name, long turn, String stamp, Head head, Ending ending, int column, boolean complete)
    implements Serializable {
  private static final String MARK = "file ";
  private static final int VERSION = 1;
  private static final int FIELDS = 10;

  static boolean isOn(Span span) {
    return span.note().startsWith(MARK);
  }

  static Note of(Span span) {
    String[] fields = span.note().split(" ", FIELDS);
    if (Integer.parseInt(fields[1]) > VERSION) {
      throw new Failure(
          "the position of %s was recorded by a newer Sluice (format %s): upgrade to go on"
              .formatted(span.source(), fields[1]));
    }
    return new Note(
        fields[9],
        Long.parseLong(fields[2]),
        fields[3],
        new Head(Integer.parseInt(fields[4]), Long.parseLong(fields[5])),
        Ending.valueOf(fields[6]),
        Integer.parseInt(fields[7]),
        Boolean.parseBoolean(fields[8]));
  }

  String encode() {
    return MARK
        + String.join(
            " ",
            Integer.toString(VERSION),
            Long.toString(turn),
            stamp,
            Integer.toString(head.length()),
            Long.toString(head.checksum()),
            ending.name(),
            Integer.toString(column),
            Boolean.toString(complete),
            name);
  }
}
