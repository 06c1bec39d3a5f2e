package io.sluice.server.api;

import io.sluice.judge.Judge;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.contents.Version;
import io.sluice.revision.Revision;
import io.sluice.revision.Revisions;
import io.sluice.server.http.Call;
import io.sluice.settings.Limits;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;

/** Gives verdicts on events, which are kept nowhere, with as many judges as there are cores. */
final class Checks {
  private final Mirror mirror;
  private final Limits limits;
  private final BlockingDeque<Bench> idle = new LinkedBlockingDeque<>();

  /** A judge, and the part of the log that it has seen. */
  private final class Bench {
    final Revisions revisions = new Revisions();
    final Judge judge = new Judge(List.of(), limits, revisions);
    int seen;

    String verdict(List<Revision> log, Version version, byte[] event) {
      while (seen < log.size()) {
        revisions.apply(log.get(seen++));
      }
      return judge.judge(Objects.requireNonNull(revisions.withId(version.id())), event).toString();
    }
  }

  Checks(Mirror mirror, Limits limits) {
    this.mirror = mirror;
    this.limits = limits;
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      idle.add(new Bench());
    }
  }

  Object check(Call call) throws InterruptedException {
    Contents contents = mirror.contents();
    Version version = contents.require(call.subject(), call.path("version"));
    byte[] event = call.body(limits.eventBytes(), "a job would sideline it as over_limit");
    Bench bench = idle.takeFirst();
    boolean sound = false;
    try {
      String verdict = bench.verdict(mirror.log(contents), version, event);
      sound = true;
      return Call.Raw.json(verdict);
    } finally {
      idle.addFirst(sound ? bench : new Bench());
    }
  }
}
