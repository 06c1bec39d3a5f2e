package io.sluice.events;

import java.io.Serializable;

/**
 * A stretch of one source that has been read, from {@code from} up to but not including {@code to}.
 * The ledger keeps a source's spans and joins those that touch. An empty span only updates the
 * note.
 *
 * @param source the same as {@link Origin#source}
 * @param generation 0, until the source's content is replaced. The first commit with a higher
 *     generation forgets the earlier spans and removes the rows that came from them.
 * @param checksum of a file's bytes in the span, such that joined spans can join their checksums; 0
 *     for other sources
 * @param note what else the source needs to resume, such as a file's size and time or a table's
 *     cursor. Of joined spans, the last one's stands.
 */
public record Span(String source, int generation, long from, long to, long checksum, String note)
    implements Serializable {

  /**
   * This span joined with the one that starts where it ends. An empty one's checksum is ignored.
   */
  public Span then(Span next) {
    long length = next.to - next.from;
    long joined =
        length == 0 ? checksum : Checksums.join(from == to ? 0 : checksum, next.checksum, length);
    return new Span(source, generation, from, next.to, joined, next.note);
  }
}
