package io.sluice.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Splits one record into its cells, unquoted and without the padding outside quotes. */
final class CsvCells {
  /** Memory for a record's cells is bounded by this, not by how many delimiters it has. */
  static final int MAX = 100_000;

  private final CsvReader.CsvReaderBuilder parser;
  private final char delimiter;

  CsvCells(char delimiter) {
    this.delimiter = delimiter;
    parser =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .maxBufferSize(Integer.MAX_VALUE);
  }

  /** Null if the record's quotes are wrong. Past {@link #MAX} cells, one stands for the rest. */
  @Nullable List<String> of(String record, boolean quotesAreSound) {
    if (record.isEmpty()) {
      return List.of();
    }
    if (!quotesAreSound) {
      return delimiter == '\t' ? unquoted(record) : null;
    }
    try {
      return parser.ofSingleCsvRecord(new Collector(), record);
    } catch (CsvParseException e) {
      return null;
    }
  }

  /** How many cells there are up to the last that is not empty. */
  static int filled(List<String> cells) {
    int count = cells.size();
    while (count > 0 && cells.get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }

  /** Much TSV is written with no quoting at all, so there a stray quote is just a character. */
  private static List<String> unquoted(String record) {
    return List.of(record.split("\t", MAX + 1)).stream().map(CsvCells::unpadded).toList();
  }

  private static String unpadded(String cell) {
    return StringUtils.strip(cell, " \t");
  }

  private static final class Collector extends AbstractBaseCsvCallbackHandler<List<String>> {
    private final List<String> cells = new ArrayList<>();

    @Override
    protected void handleField(int index, char[] text, int start, int length, boolean quoted) {
      String cell = length == 0 ? "" : new String(text, start, length);
      cell = quoted ? cell : unpadded(cell);
      if (index < MAX || (cells.size() == MAX && !cell.isEmpty())) {
        cells.add(cell);
      }
    }

    @Override
    protected List<String> buildRecord() {
      return cells;
    }
  }
}
