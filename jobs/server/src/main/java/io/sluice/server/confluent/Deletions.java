package io.sluice.server.confluent;

import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Version;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.store.Store;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import java.util.List;
import java.util.function.Function;

/** Soft deletion, which hides versions from this API and leaves their events loading. */
record Deletions(Store store) {
  Object subject(Call call) {
    return delete(call, contents -> versionsOf(call.subject(), contents));
  }

  Object version(Call call) {
    return delete(call, contents -> List.of(named(call, contents))).get(0);
  }

  private List<Integer> delete(Call call, Function<Contents, List<Version>> choice) {
    if (call.flag("permanent")) {
      throw new HttpError(
          42205, "An id names its schema for good, so deletion is soft: leave out permanent=true.");
    }
    return store.commit(contents -> plan(contents, choice.apply(contents))).versions().stream()
        .map(Version::ordinal)
        .toList();
  }

  private static Plan plan(Contents contents, List<Version> versions) {
    List<Integer> going = versions.stream().map(Version::id).toList();
    for (Version version : versions) {
      List<Integer> referencing = new View(contents, false).referencing(version);
      if (!going.containsAll(referencing)) {
        throw new HttpError(
            42206,
            "The schemas with ids %s reference version %d: delete them first."
                .formatted(referencing, version.ordinal()));
      }
    }
    return Plan.rewrite(contents, List.of(), versions.stream().map(Version::asDeleted).toList());
  }

  private static List<Version> versionsOf(String subject, Contents contents) {
    List<Version> live =
        new View(contents, true).require(subject).stream().filter(v -> !v.deleted()).toList();
    if (live.isEmpty()) {
      throw new HttpError(40404, "Subject '" + subject + "' was soft deleted.");
    }
    return live;
  }

  private static Version named(Call call, Contents contents) {
    String number = call.path("version");
    Version version = new View(contents, !View.isLatest(number)).require(call.subject(), number);
    if (version.deleted()) {
      throw new HttpError(40406, "Version " + number + " was soft deleted.");
    }
    return version;
  }
}
