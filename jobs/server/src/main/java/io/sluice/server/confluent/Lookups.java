package io.sluice.server.confluent;

import io.sluice.registry.contents.Mirror;
import io.sluice.registry.contents.Version;
import io.sluice.server.http.Call;
import java.util.List;
import java.util.stream.Stream;

/** The calls that read subjects, versions and ids. */
record Lookups(Mirror mirror) {
  Object subjects(Call call) {
    View view = view(call);
    return page(
        call,
        subjects(call, view)
            .filter(
                subject ->
                    !call.flag("deletedOnly")
                        || view.versions(subject).stream().allMatch(Version::deleted)));
  }

  Object versions(Call call) {
    return page(
        call,
        view(call).require(call.subject()).stream()
            .filter(version -> !call.flag("deletedOnly") || version.deleted())
            .map(Version::ordinal));
  }

  Object version(Call call) {
    View view = view(call);
    return view.registered(named(call, view));
  }

  Object versionText(Call call) {
    return Call.Raw.json(named(call, view(call)).document().text());
  }

  Object referencedBy(Call call) {
    View view = view(call);
    return page(call, view.referencing(named(call, view)).stream());
  }

  Object schemas(Call call) {
    View view = view(call);
    Stream<Version> versions =
        subjects(call, view)
            .flatMap(
                subject ->
                    call.flag("latestOnly")
                        ? Stream.of(view.require(subject, "latest"))
                        : view.versions(subject).stream());
    return page(call, versions).stream().map(view::registered).toList();
  }

  Object id(Call call) {
    View view = view(call);
    return view.schema(view.withId(call.path("id")));
  }

  Object idText(Call call) {
    return Call.Raw.json(view(call).withId(call.path("id")).document().text());
  }

  Object idSubjects(Call call) {
    return page(call, shownWithId(call).map(Version::subject));
  }

  Object idVersions(Call call) {
    return page(call, shownWithId(call).map(View::name));
  }

  private Stream<Version> shownWithId(Call call) {
    View view = view(call);
    return Stream.of(view.withId(call.path("id"))).filter(view::shows);
  }

  private View view(Call call) {
    return new View(mirror.contents(), call.flag("deleted") || call.flag("deletedOnly"));
  }

  private static Version named(Call call, View view) {
    return view.require(call.subject(), call.path("version"));
  }

  /** The prefix {@code :*:} stands for every context, and there is only one. */
  private static Stream<String> subjects(Call call, View view) {
    String prefix = call.query("subjectPrefix", "").replaceFirst("^:[*.]:", "");
    return view.contents().subjects().stream()
        .filter(subject -> subject.startsWith(prefix) && !view.versions(subject).isEmpty());
  }

  private static <T> List<T> page(Call call, Stream<T> items) {
    long limit = call.number("limit", -1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    return items
        .skip(call.number("offset", 0, 0, Integer.MAX_VALUE))
        .limit(limit <= 0 ? Long.MAX_VALUE : limit)
        .toList();
  }
}
