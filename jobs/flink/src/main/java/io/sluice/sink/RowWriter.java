package io.sluice.sink;

import io.sluice.conform.Conformed;
import io.sluice.lake.Delivery;
import java.util.Collection;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;

/** Writes rows, and notes the spans that they and the sidelined events came from. */
final class RowWriter implements CommittingSinkWriter<Conformed, Delivery> {
  private final OpenFiles files;

  RowWriter(OpenFiles files) {
    this.files = files;
  }

  @Override
  public void write(Conformed element, Context context) {
    if (element instanceof Conformed.Rows rows) {
      files.write(writer -> writer.write(rows.batch()));
    } else if (element instanceof Conformed.Covered covered) {
      files.write(writer -> writer.cover(covered.origin(), covered.span(), covered.tally()));
    }
  }

  @Override
  public void flush(boolean endOfInput) {}

  @Override
  public Collection<Delivery> prepareCommit() {
    return files.deliver();
  }

  @Override
  public void close() {
    files.close();
  }
}
