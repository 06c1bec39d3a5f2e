package io.sluice.lake;

import io.sluice.errors.Failure;
import io.sluice.events.Span;
import io.sluice.events.Tally;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Closed data files, with the spans that they came from and what became of the events. No table
 * shows them until the {@link Ledger} commits the delivery.
 */
public final class Delivery {
  private final Content content;

  private record Content(
      List<TableFiles> tables, List<Span> spans, List<Count> counts, List<Cause> causes) {}

  /** What became of some of one source's events. */
  record Count(String source, Tally.Key key, Tally.Counts counts) {}

  private record Cause(Tally.CauseKey key, Tally.Occurrences occurrences) {}

  /** Of the tally, only the causes are taken. */
  Delivery(List<TableFiles> tables, List<Span> spans, List<Count> counts, Tally causes) {
    this(
        new Content(
            TableFiles.merge(tables),
            List.copyOf(spans),
            List.copyOf(counts),
            causes.causes().entrySet().stream()
                .map(cause -> new Cause(cause.getKey(), cause.getValue()))
                .toList()));
  }

  private Delivery(Content content) {
    this.content = content;
  }

  /** All that several writers delivered for one commit. */
  public static Delivery merge(List<Delivery> deliveries) {
    Tally causes = new Tally();
    deliveries.forEach(delivery -> causes.add(delivery.tally()));
    return new Delivery(
        deliveries.stream().flatMap(delivery -> delivery.tables().stream()).toList(),
        deliveries.stream().flatMap(delivery -> delivery.spans().stream()).toList(),
        deliveries.stream().flatMap(delivery -> delivery.counts().stream()).toList(),
        causes);
  }

  /** Reads what this or any earlier version's {@link #toBytes} gave. */
  public static Delivery fromBytes(byte[] bytes) {
    try {
      return new Delivery(
          Stored.read(new ByteArrayInputStream(bytes), Content.class, "the job's saved state"));
    } catch (IOException e) {
      throw new Failure(
          "the job's saved state is damaged. Start without it: the ledger knows where to go on.",
          e);
    }
  }

  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Stored.write(content, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public boolean isEmpty() {
    return tables().isEmpty() && spans().isEmpty();
  }

  public List<Span> spans() {
    return content.spans;
  }

  public Tally tally() {
    Tally tally = new Tally();
    counts().forEach(count -> tally.add(count.key, count.counts));
    content.causes.forEach(cause -> tally.add(cause.key, cause.occurrences));
    return tally;
  }

  List<TableFiles> tables() {
    return content.tables;
  }

  List<Count> counts() {
    return content.counts;
  }
}
