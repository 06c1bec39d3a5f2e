package io.sluice.server.confluent;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Reference;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.SubjectNames;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import java.util.Comparator;
import java.util.List;

/**
 * The registry as Confluent's clients see it: versions are numbered in the order of their
 * registration, and those that are soft-deleted are hidden unless asked for.
 */
record View(Contents contents, boolean withDeleted) {
  static final String TYPE = "JSON";

  /** The subject of a call that writes. */
  static String subject(Call call) {
    try {
      SubjectNames.check(call.subject());
      return call.subject();
    } catch (Refusal refusal) {
      throw new HttpError(42208, String.valueOf(refusal.getMessage()));
    }
  }

  /** Empty if the subject has none that can be seen. */
  List<Version> versions(String subject) {
    return contents.versions(subject).values().stream()
        .filter(this::shows)
        .sorted(Comparator.comparingInt(Version::ordinal))
        .toList();
  }

  List<Version> require(String subject) {
    List<Version> versions = versions(subject);
    if (versions.isEmpty()) {
      throw new HttpError(40401, "Subject '" + subject + "' not found.");
    }
    return versions;
  }

  Version require(String subject, String number) {
    boolean latest = isLatest(number);
    if (!latest && !number.matches("0*[1-9][0-9]{0,8}")) {
      throw new HttpError(
          42202, "A version is a number from 1, which counts registrations, or \"latest\".");
    }
    List<Version> versions = require(subject);
    return latest
        ? versions.get(versions.size() - 1)
        : versions.stream()
            .filter(version -> version.ordinal() == Integer.parseInt(number))
            .findAny()
            .orElseThrow(() -> new HttpError(40402, "Version " + number + " not found."));
  }

  /** An id is found for good, since events may still carry it. */
  Version withId(String id) {
    Version version = id.matches("[0-9]{1,9}") ? contents.withId(Integer.parseInt(id)) : null;
    if (version == null) {
      throw new HttpError(40403, "Schema " + id + " not found");
    }
    return version;
  }

  boolean shows(Version version) {
    return withDeleted || !version.deleted();
  }

  /** The ids of the versions that name this one among their references. */
  List<Integer> referencing(Version target) {
    return contents.versions().stream()
        .filter(version -> !version.deleted())
        .filter(version -> version.document().references().stream().anyMatch(r -> is(r, target)))
        .map(Version::id)
        .toList();
  }

  ObjectNode schema(Version version) {
    ObjectNode schema = Call.object().put("schemaType", TYPE);
    if (!version.document().references().isEmpty()) {
      ArrayNode references = schema.putArray("references");
      for (Reference reference : version.document().references()) {
        Version target = contents.require(reference.subject(), reference.version().toString());
        references.add(name(target).put("name", reference.name()));
      }
    }
    return schema.put("schema", version.document().text());
  }

  ObjectNode registered(Version version) {
    ObjectNode registered = name(version).put("id", version.id()).setAll(schema(version));
    return version.deleted() ? registered.put("deleted", true) : registered;
  }

  static ObjectNode name(Version version) {
    return Call.object().put("subject", version.subject()).put("version", version.ordinal());
  }

  static boolean isLatest(String number) {
    return number.equals("latest") || number.equals("-1");
  }

  private static boolean is(Reference reference, Version version) {
    return reference.subject().equals(version.subject())
        && reference.version().equals(version.label());
  }
}
