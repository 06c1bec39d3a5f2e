package io.sluice.files;

import java.io.Serializable;

/**
 * A file as a listing found it. Reading it gives no more than {@code size} bytes.
 *
 * @param name the source's root, then the path: what people and the ledger know the file by
 * @param path the path under the source's root
 * @param address what its store opens it by
 * @param modified milliseconds since the epoch
 * @param version with the size, changes whenever the content does; has no spaces
 * @param identity differs if another file has taken this one's place
 */
record FileEntry(
    String name,
    String path,
    String address,
    long size,
    long modified,
    String version,
    String identity)
    implements Serializable {}
