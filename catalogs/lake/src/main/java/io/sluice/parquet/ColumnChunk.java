package io.sluice.parquet;

import static org.apache.parquet.column.Encoding.RLE;

import io.sluice.parquet.PageEncoder.Body;
import io.sluice.rows.Leaf;
import io.sluice.rows.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group: its compressed pages, and the entries that are not yet a page. Pages
 * hold whole rows, in the plain and dictionary encodings of format 1, which every reader knows.
 */
final class ColumnChunk {
  private static final int PAGE_ROWS = 20_000;
  private static final int PAGE_BYTES = 1 << 20;

  /** About what the objects of a chunk, or of a page, take beside their content. */
  private static final int OVERHEAD = 160;

  private static final byte[] EMPTY = {};

  @SuppressWarnings("deprecation") // Format 1 has no other name for it.
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final Plain plain;
  private final int maxRepetition;
  private final int maxDefinition;
  private final List<Page> pages = new ArrayList<>();
  private @Nullable Dictionary dictionary;
  private long pageBytes;

  private byte[] repetitions = EMPTY;
  private byte[] definitions = EMPTY;
  private byte[] values = EMPTY;
  private int rows;
  private int entries;
  private int valueCount;
  private int valueBytes;

  private record Page(
      Body body, Encoding encoding, int rows, int entries, int nulls, @Nullable Bounds bounds) {}

  /** Starts with rows that have no value, all at one definition level. */
  ColumnChunk(Place place, int emptyRows, byte definition) {
    this.plain = Plain.of(place.type());
    this.maxRepetition = place.repetition();
    this.maxDefinition = place.definition();
    makeRoom(emptyRows);
    Arrays.fill(definitions, 0, emptyRows, definition);
    this.rows = emptyRows;
    this.entries = emptyRows;
  }

  /** Copies whole rows: a range of a leaf's entries, and the range of their values' bytes. */
  void append(Leaf leaf, int rowCount, int entry, int endEntry, int present, int at, int end) {
    int count = endEntry - entry;
    makeRoom(entries + count);
    if (maxRepetition > 0) {
      System.arraycopy(leaf.repetitions(), entry, repetitions, entries, count);
    }
    System.arraycopy(leaf.definitions(), entry, definitions, entries, count);
    values = Plain.withRoom(values, valueBytes + end - at);
    System.arraycopy(leaf.values(), at, values, valueBytes, end - at);
    rows += rowCount;
    entries += count;
    valueCount += present;
    valueBytes += end - at;
  }

  void endPageIfFull(PageEncoder encoder) {
    if (rows >= PAGE_ROWS || valueBytes + entries >= PAGE_BYTES) {
      endPage(encoder);
    }
  }

  /** The bytes of the finished pages. */
  long pageBytes() {
    return pageBytes;
  }

  long memory() {
    long buffers = (long) repetitions.length + definitions.length + values.length;
    return OVERHEAD + buffers + pageBytes + (dictionary == null ? 0 : dictionary.memory());
  }

  /** Whether all that has been added is, or will be, a single page. */
  boolean isOnePage() {
    return pages.size() + (rows > 0 ? 1 : 0) <= 1;
  }

  @SuppressWarnings("deprecation") // Only the older method leaves the page indexes out.
  void writeTo(ParquetFileWriter file, ColumnDescriptor column, PageEncoder encoder, boolean index)
      throws IOException {
    if (rows > 0) {
      endPage(encoder);
    }
    long total = 0;
    for (Page page : pages) {
      total += page.entries();
    }
    file.startColumn(column, total, CompressionCodecName.ZSTD);
    if (dictionary != null && dictionary.count() > 0) {
      encoder.addValues(dictionary.values(), dictionary.length(), dictionary.count());
      Body body = encoder.finish();
      file.writeDictionaryPage(
          new DictionaryPage(
              BytesInput.from(body.compressed()), body.length(), dictionary.count(), DICTIONARY));
    }
    for (Page page : pages) {
      int size = page.body().length();
      BytesInput bytes = BytesInput.from(page.body().compressed());
      Statistics<?> statistics = statistics(column, page);
      if (index) {
        file.writeDataPage(
            page.entries(), size, bytes, statistics, page.rows(), RLE, RLE, page.encoding());
      } else {
        file.writeDataPage(page.entries(), size, bytes, statistics, RLE, RLE, page.encoding());
      }
    }
    file.endColumn();
  }

  private void endPage(PageEncoder encoder) {
    if (maxRepetition > 0) {
      encoder.addLevels(repetitions, entries, maxRepetition);
    }
    encoder.addLevels(definitions, entries, maxDefinition);
    int firstSize = valueCount == 0 ? 0 : plain.size(values, 0);
    boolean constant = valueCount > 0 && Plain.repeats(values, valueBytes, firstSize);
    Encoding encoding = addValues(encoder, constant);
    Bounds bounds = valueCount == 0 ? null : bounds(constant ? firstSize : valueBytes, encoding);
    Body body = encoder.finish();
    pages.add(new Page(body, encoding, rows, entries, entries - valueCount, bounds));
    pageBytes += OVERHEAD + body.compressed().length;
    pageBytes += bounds == null ? 0 : bounds.min().length + bounds.max().length;
    if (values.length > 4 * PAGE_BYTES || rows > 4 * PAGE_ROWS) {
      repetitions = EMPTY;
      definitions = EMPTY;
      values = EMPTY;
    }
    rows = 0;
    entries = 0;
    valueCount = 0;
    valueBytes = 0;
  }

  /** The first page is the sample that decides on a dictionary. No plain page precedes its ids. */
  private Encoding addValues(PageEncoder encoder, boolean constant) {
    if (plain == Plain.BOOLEAN && valueCount > 0) {
      encoder.addBits(values, valueCount);
      return Encoding.PLAIN;
    }
    if (pages.isEmpty() && valueCount > 1) {
      dictionary = new Dictionary(plain);
    }
    if (dictionary != null
        && dictionary.isOpen()
        && dictionary.encode(
            values,
            valueBytes,
            valueCount,
            constant ? 1 : valueCount,
            encoder.numbers(valueCount))) {
      encoder.addIds(valueCount, dictionary.idWidth(), constant);
      return DICTIONARY;
    }
    encoder.addValues(values, valueBytes, valueCount);
    return Encoding.PLAIN;
  }

  private Bounds bounds(int length, Encoding encoding) {
    return dictionary != null && encoding == DICTIONARY && plain.width == 0 && length == valueBytes
        ? dictionary.bounds()
        : Bounds.of(plain, values, length);
  }

  private void makeRoom(int levels) {
    definitions = Plain.withRoom(definitions, levels);
    if (maxRepetition > 0) {
      repetitions = Plain.withRoom(repetitions, levels);
    }
  }

  private static Statistics<?> statistics(ColumnDescriptor column, Page page) {
    Statistics.Builder builder =
        Statistics.getBuilderForReading(column.getPrimitiveType()).withNumNulls(page.nulls());
    Bounds bounds = page.bounds();
    return (bounds == null ? builder : builder.withMin(bounds.min()).withMax(bounds.max())).build();
  }
}
