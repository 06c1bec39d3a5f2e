package io.sluice.maintenance;

/** How much has to have piled up before maintenance acts on it. */
enum Effort {
  /** For a person's command: whatever can be tidied is. */
  THOROUGH(2, 1),

  /** For a stream, which comes back soon and should not rewrite the same rows each time. */
  SPARING(8, 10);

  /** The fewest files or manifests that are merged. */
  final int files;

  /** The fewest snapshots that are expired. */
  final int snapshots;

  Effort(int files, int snapshots) {
    this.files = files;
    this.snapshots = snapshots;
  }
}
