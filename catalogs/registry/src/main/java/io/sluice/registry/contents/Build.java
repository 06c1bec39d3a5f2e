package io.sluice.registry.contents;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last attempt to build a version.
 *
 * @param revision the number of the revision in force
 * @param dependencies the lookups that the last successful attempt made, at any remove
 * @param inputs a fingerprint of all that the attempt depended on
 * @param problem why the attempt failed, which left an earlier revision in force
 */
public record Build(
    int id, int revision, Set<String> dependencies, String inputs, @Nullable String problem) {}
