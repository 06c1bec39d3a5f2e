package io.sluice.bench;

/** The rows that a run wrote, and the size of their Parquet files. */
record Written(long rows, long bytes) {}
