package io.sluice.server.confluent;

import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Level;
import io.sluice.registry.contents.Subject;
import io.sluice.registry.plan.Plan;
import io.sluice.registry.store.Store;
import io.sluice.server.http.Call;
import io.sluice.server.http.HttpError;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compatibility levels. One that the pipeline file sets cannot be changed here. */
record Config(Store store) {
  Object global() {
    return answer(store.mirror().contents().level(Subject.OTHERS));
  }

  Object subject(Call call) {
    Contents contents = store.mirror().contents();
    String subject = call.subject();
    if (contents.pipelineLevel(subject) == null
        && contents.subject(subject).compatibility() == null
        && !call.flag("defaultToGlobal")) {
      throw new HttpError(
          40408, "Subject '" + subject + "' does not have subject-level compatibility configured");
    }
    return answer(contents.level(subject));
  }

  Object set(String subject, Call call) {
    String name = Requests.object(call, Requests.SMALL).path("compatibility").asText();
    Level level =
        Arrays.stream(Level.values())
            .filter(each -> each.name().equalsIgnoreCase(name))
            .findAny()
            .orElseThrow(
                () ->
                    new HttpError(
                        42203,
                        "\"compatibility\" must be one of " + Arrays.toString(Level.values())));
    store.commit(contents -> plan(contents, subject, level));
    return Call.object().put("compatibility", level.name());
  }

  Object clear(String subject) {
    Level before = store.mirror().contents().level(subject);
    store.commit(contents -> plan(contents, subject, null));
    return answer(before);
  }

  private static Plan plan(Contents contents, String subject, @Nullable Level level) {
    Level fixed = contents.pipelineLevel(subject);
    if (fixed != null && fixed != level) {
      throw new HttpError(
          42205, "The pipeline file sets the compatibility to " + fixed + ": change it there.");
    }
    Subject stored = contents.subject(subject);
    List<Subject> changed =
        fixed != null || stored.compatibility() == level ? List.of() : List.of(stored.with(level));
    return Plan.rewrite(contents, changed, List.of());
  }

  private static Object answer(Level level) {
    return Call.object().put("compatibilityLevel", level.name());
  }
}
