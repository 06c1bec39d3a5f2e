package io.sluice.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.events.Event;
import io.sluice.events.EventBatch;
import io.sluice.events.Origin;
import io.sluice.files.Overflow;
import io.sluice.pipeline.Source.Jdbc;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceReaderContext;

/** Runs of one source under a clock that a test moves. Only the note passes from run to run. */
final class Loads implements Overflow {
  /** The connector's reader asks for a context but does not use it. */
  private static final SourceReaderContext CONTEXT =
      (SourceReaderContext)
          Proxy.newProxyInstance(
              Loads.class.getClassLoader(),
              new Class<?>[] {SourceReaderContext.class},
              (proxy, method, arguments) -> null);

  final Map<String, ByteArrayOutputStream> files = new HashMap<>();
  final List<String> warnings = new ArrayList<>();
  final List<Event> events = new ArrayList<>();
  Instant now = Instant.EPOCH;
  String note;
  int maxRuns = 1000;
  int eventBytes = 4 << 20;

  /** How many more batches are taken before the run dies; negative for all. */
  int batchesLeft = -1;

  /** What happens in the database while a run waits. */
  Writes beforeWaiting = () -> {};

  private final Jdbc source;

  interface Writes {
    void run() throws SQLException;
  }

  Loads(Jdbc source) {
    this.source = source;
  }

  /** A bounded run, whose waits move the clock. Returns the JSON of the new events. */
  List<String> run() throws SQLException {
    int before = events.size();
    try (Database database = new Database(source)) {
      Table table = Table.describe(database, source);
      Position position = note == null ? new Position(table) : Position.decode(note, table);
      Origin origin = new Origin(0, "table", null, null, null);
      Batches batches = new Batches(origin, before, position, eventBytes, this, this::take);
      Queries queries = new Queries(database, CONTEXT);
      Scan scan =
          new Scan(queries, position, batches, source.lag(), maxRuns, () -> now, warnings::add);
      scan.mark(table);
      while (!scan.pass(table)) {
        beforeWaiting.run();
        now = now.plus(scan.untilSettled());
      }
    } catch (InterruptedException died) {
      batchesLeft = -1;
    }
    return events.stream().skip(before).map(event -> new String(event.payload(), UTF_8)).toList();
  }

  private void take(EventBatch batch) throws InterruptedException {
    if (batchesLeft-- == 0) {
      throw new InterruptedException();
    }
    assertThat(batch.span().from()).isEqualTo(events.size());
    for (Event event : batch.events()) {
      assertThat(event.offset()).isEqualTo(events.size());
      events.add(event);
    }
    assertThat(batch.span().to()).isEqualTo(events.size());
    note = batch.span().note();
  }

  @Override
  public String location(String name) {
    return name;
  }

  @Override
  public OutputStream create(String name) {
    return files.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
  }

  @Override
  public void delete(String name) {
    files.remove(name);
  }
}
