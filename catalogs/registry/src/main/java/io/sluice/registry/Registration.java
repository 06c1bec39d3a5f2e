package io.sluice.registry;

import io.sluice.revision.Revision;
import java.util.List;

/**
 * What came of a submission.
 *
 * @param added the revisions that it made
 * @param all the whole log after it
 * @param notices sentences for the user: new sibling columns, files that are only {@code $ref}
 *     targets, and versions that can no longer be built
 */
public record Registration(List<Revision> added, List<Revision> all, List<String> notices) {}
